## Fights

combat-gathering = ⚔️ 우선권을 굴리세요!
combat-round = ⚔️ { $round }라운드 · { $name }의 차례
combat-joined = 🎲 { $name } 참가, 우선권 { $initiative }
combat-added = ⚔️ 추가함, 우선권 { $initiative }
combat-removed = 👋 전투에서 나감: { $names }
combat-ended = 🏁 { $rounds ->
        [0] 전투가 끝났습니다.
       *[other] { $rounds }라운드 만에 전투가 끝났습니다.
    }
combat-none = 이 채널에는 전투가 없습니다.
combat-over = 이미 끝난 전투입니다.
combat-already = 이 채널에는 이미 전투가 있습니다. `/combat show`로 보거나 `/combat end`로 끝내세요.
combat-already-in = { $name }은(는) 이미 참가했습니다. 우선권은 `/combat move`로 바꿉니다.
combat-not-in = { $name }은(는) 이 전투에 없습니다.
combat-nobody = 이 전투에는 행동할 수 있는 대상이 없습니다. 참가를 누르거나 `/combat add`를 쓰세요.
combat-full = 전투에는 최대 { $most }명까지 들어갈 수 있습니다.
combat-no-monsters = 이 전투에는 몬스터가 없습니다.
combat-no-hp = 몬스터의 체력은 0보다 커야 합니다.
combat-reserved-name = `{ $name }`은(는) `who`에서 이미 뜻이 있습니다. 다른 이름을 고르세요.
hint-combat = 플레이어는 참가를 누르세요. GM은 `/combat add` 후 다음을 누르세요.
hint-monsters = 이 수치는 나만 볼 수 있습니다.
hint-blank-monster = `hp`를 주면 스탯 블록이 없습니다. 유지하려면 취소한 뒤 `like:{ $name }`을(를) 더하세요.
hint-turn-moved = 다른 차례의 버튼입니다. 지금 차례는 이렇습니다.
condition-removed = { $condition } 해제
condition-too-many = { $name }의 상태가 최대치인 { $most }개입니다.
combat-round-gm = ⚔️ { $round }라운드 · GM 차례
combat-moved = ↕️ { $names }: 우선권 { $initiative }
combat-revealed = 👁️ 등장: { $names }
combat-not-hidden = 숨어 있는 대상이 없습니다.
combat-hidden-turn = 누구 차례인지는 공개하지 않습니다.
combat-gm-joins = 진행자이고 캐릭터가 없습니다. `/combat add`로 몬스터를 추가하거나, 직접 참가하려면 `/combat join`을 쓰세요.
combat-no-turn-before = 되돌아갈 차례가 없습니다. `/combat goto`로 차례를 넘길 수 있습니다.
combat-turn-taken-back = ↩️ { $name } 님이 차례를 되돌렸습니다
hint-hidden = 행동하거나 `/combat reveal`을 쓸 때까지 숨습니다.
monster-not-found = `{ $typed }`(이)라는 몬스터는 없습니다(SRD는 영어 이름). 직접 만들려면 `hp`도 넣으세요.
monster-which = `{ $typed }`에 맞는 몬스터가 여럿입니다. 어느 것인가요?
combat-too-many-of-player = 플레이어 한 명은 전투에 생물을 { $most }개체까지 넣을 수 있습니다. 그 이상은 GM이 추가할 수 있습니다.
combat-too-many-of-member = 한 사람이 서버에서 진행할 수 있는 전투는 { $most }개까지입니다. 먼저 하나를 끝내세요.
combat-too-many = 이 서버에서 진행 중인 전투가 최대치인 { $most }개입니다. GM이 하나를 끝낼 수 있습니다.
combat-oldest = 가장 오래된 전투: { $channel }, { $round }라운드
button-end-oldest = 가장 오래된 전투 끝내기
combat-ended-elsewhere = 🏁 { $channel }의 전투가 끝났습니다. 그 채널에서 `/undo`로 되돌릴 수 있습니다.
marker-bad-action = 표식에는 내성이나 피해를 { $most }개까지 `;`로 나누어 쓸 수 있습니다: `뿌리 근력 dc 13 포박 1라운드; 낙석 2d6`.
