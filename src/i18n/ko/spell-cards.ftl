## Cards: the words of rules that the spells of 2014 use

card-counters-up-to = { $level }레벨 이하 주문은 실패, 더 높은 주문은 판정({ $bonus })으로 DC 10 + 주문 레벨
card-fact-metal-armor = 대상이 금속 갑옷을 입음
card-form-own-hp = 형태의 HP를 사용. 0이 되면 원래대로 돌아와 남은 피해를 받음
card-is-score = { $who }의 { $ability } { $value } 이하
card-on-being-targeted = 공격이나 범위 없는 해로운 효과의 대상이 될 때
card-pool = HP가 적은 생물부터 합계 { $dice } HP만큼 적용
card-against-rolled = 그 굴림에 대항
card-roll-at-a-foe = 적을 대상으로 함
card-roll-one-action = 행동 하나가 듦
card-spell-of-edition = 이 테이블의 SRD에 없어 { $edition } 규칙에서 가져왔습니다.
card-tag-slot-is-lost = 실패한 주문도 슬롯을 소모

## What a spell of 2014 is for, where that of 2024 differs

gist-2014-spell-conjure-animals = CR 2 하나, CR 1 둘, CR 1⁄2 넷, 또는 더 약한 여덟입니다.
gist-2014-spell-conjure-minor-elementals = CR 2 하나, CR 1 둘, CR 1⁄2 넷, 또는 더 약한 여덟입니다.
gist-2014-spell-conjure-woodland-beings = CR 2 하나, CR 1 둘, CR 1⁄2 넷, 또는 더 약한 여덟입니다.
gist-2014-spell-contagion = 내성에 세 번 실패하면 독이 고른 질병으로 바뀌고, 세 번 성공하면 끝납니다.
gist-2014-spell-counterspell = 시전 중인 주문을 막습니다.
gist-2014-spell-darkvision = 생물이 어둠 속에서 60피트까지 봅니다.
gist-2014-spell-daylight = 넓은 지역을 밝게 비춥니다. 햇빛은 아닙니다.
gist-2014-spell-flame-strike = 높은 슬롯은 화염 피해를, 고르면 광휘 피해를 더합니다.
gist-2014-spell-light = 물건이 횃불처럼 빛납니다. 20피트는 밝고 그다음 20피트는 희미합니다. 적이 들고 있으면 민첩 내성을 굴립니다.
gist-2014-spell-mirror-image = 분신 셋이 공격을 대신 받습니다. 맞은 분신은 사라집니다.
gist-2014-spell-sleep = 내성 굴림이 없습니다. 엘프는 마법으로 잠들지 않습니다.
gist-2014-spell-tiny-hut = 열 명이 들어가는 아늑한 돔으로, 안에 없던 이와 모든 주문을 막습니다.
gist-2014-spell-true-strike = 다음 턴에 그 대상에 대한 첫 공격이 유리해집니다.
