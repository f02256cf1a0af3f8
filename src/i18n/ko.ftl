# 한국어. See en.ftl for the conventions.

decimal-separator = .
percent = { $value }%
percent-under = { $value }% 미만
percent-over = { $value }% 초과

## Descriptions of commands and options: at most 100 characters each

command-roll = 주사위 굴리기: 2d6+3, d20 이점, 또는 저장한 굴림
command-r = 주사위 굴리기 (/roll의 줄임말)
command-saved = 이름을 붙여 저장한 굴림
command-saved-add = 굴림을 저장하고 그 이름으로 굴립니다
command-saved-list = 저장한 굴림 목록을 봅니다
command-saved-remove = 저장한 굴림을 삭제합니다
command-odds = 굴림의 정확한 확률과 그래프
command-luck = 이곳에서 멤버의 d20이 어떻게 나왔는지 봅니다
command-hp = 체력
command-hp-show = 현재 체력을 봅니다
command-hp-set = 체력을 지정한 값으로 정합니다
command-hp-damage = 피해를 줍니다
command-hp-heal = 체력을 회복합니다
command-hp-maxhp = 최대 체력을 정합니다
command-hp-init = 새로 시작: 임시 체력과 상태 없이 살아납니다
command-hp-temp = 임시 체력을 줍니다. 0이면 없앱니다
command-hp-defenses = 저항, 취약, 면역을 정합니다
command-hp-deathsave = 죽음 내성 굴림을 합니다 (5e 규칙)
command-hp-stabilize = 죽어 가는 대상을 안정화합니다 (5e 규칙)
command-hp-history = 최근 체력 변경 기록
command-undo = 체력이나 상태에 대한 내 마지막 변경을 되돌립니다
command-party = 이 채널의 파티와 체력
command-rest = 긴 휴식: 체력을 모두 회복하고 임시 체력을 없앱니다
command-combat = 우선권과 차례
command-combat-start = 이 채널에서 GM으로서 전투를 시작합니다
command-combat-join = 전투에 참가하고 우선권을 굴립니다
command-combat-add = 몬스터를 추가합니다. 체력은 GM만 봅니다
command-combat-next = 차례를 넘깁니다
command-combat-show = 전투 현황을 새로 올립니다
command-combat-remove = 대상을 전투에서 뺍니다
command-combat-end = 전투를 끝냅니다
command-condition = 중독, 집중, 또는 다른 어떤 상태든
command-condition-add = 대상에게 상태를 겁니다
command-condition-remove = 대상의 상태를 풉니다
command-table = 이 서버의 규칙, GM, 언어
command-data = 저장된 내 데이터
command-data-export = 저장된 내 데이터를 모두 파일로 받습니다
command-data-forget = 저장된 내 데이터를 모두 삭제합니다
command-help = 주사위를 굴리고 체력을 관리하는 방법

option-dice = 2d6+3 같은 식, 또는 저장한 굴림
option-mode = 이점이나 불리점을 받아 굴립니다
option-secret = 나만 결과를 봅니다
option-versus = 비교할 두 번째 식
option-saved-name = 저장한 굴림의 이름
option-luck = 멤버 (기본값: 나)
option-who = 이름, 멘션, 고블린 1-4 같은 범위, 또는 파티 (기본값: 나)
option-leaving = 이름, 멘션, 또는 고블린 1-4 같은 범위
option-amount = 숫자나 굴림: 7, 2d6+3. 피해는 8d6 화염도 가능
option-half = 내성에 성공해 절반만 받는 대상
option-crit = 치명타: 주사위를 두 배로 굴리고, 체력 0에서는 실패 두 번
option-keep = 유지할 것: 비율(기본값), 받은 피해, 또는 현재 체력
option-ratio = 최대 체력에 대한 비율: 0.5 또는 50% (기본값: 전부)
option-resist = 절반만 받는 피해 유형. 쉼표로 구분하거나 없음
option-vulnerable = 두 배로 받는 피해 유형. 쉼표로 구분하거나 없음
option-immune = 받지 않는 피해 유형. 쉼표로 구분하거나 없음
option-remove = 파티에서 나갈 대상
option-bonus = 우선권 보너스
option-initiative = 굴리는 대신 쓸 우선권 값
option-monster = 몬스터의 이름
option-monster-hp = 체력: 숫자, 또는 한 마리마다 굴릴 식
option-count = 마릿수. 번호가 붙습니다
option-condition = 상태
option-rounds = 대상의 차례 기준으로 지속되는 라운드 수
option-rules = basic: 체력 0이면 사망. 5e: 죽음 내성 굴림
option-gm = 모두의 체력을 바꿀 수 있는 멤버
option-language = 공개 답변의 언어. auto는 각 멤버의 언어를 따릅니다
option-topic = 설명을 볼 주제

## Buttons

button-again = 다시 굴리기
button-odds = 확률
button-reveal = 공개
button-damage = 피해
button-half = 절반
button-heal = 회복
button-undo = 되돌리기
button-death-save = 죽음 내성
button-refresh = 새로 고침
button-join = 참가
button-next = 다음
button-show-board = 현황 보기
button-monsters = 몬스터 체력
button-confirm = 확인

## Trouble

fault-apology = 죄송합니다. 봇에서 오류가 났습니다. 운영자가 찾아볼 번호: `{ $reference }`
fault-busy = 봇이 지금 바쁩니다. 바뀐 것은 없으니 잠시 후 다시 시도하세요.
fault-offline = 데이터베이스가 응답하지 않아 아무것도 바뀌지 않았습니다. 잠시 후 다시 시도하세요. 일반 굴림은 계속 됩니다.
fault-saved-offline = 데이터베이스가 응답하지 않아 지금은 저장한 굴림을 읽을 수 없습니다.
fault-unconfirmed = 저장하는 중에 데이터베이스 응답이 끊겨 저장 여부를 알 수 없습니다. 다시 시도하기 전에 `/hp history`를 확인하세요.
fault-duplicate = 이미 처리되었습니다.
reply-refused = Discord가 답변을 거부했습니다(AutoMod 때문일 수 있습니다). 명령 자체는 처리되었습니다.
outdated-command = 명령어가 바뀌었습니다. Discord를 새로 고친 뒤 다시 입력하세요.
outdated-button = 이 버튼은 더 이상 작동하지 않습니다. 명령어를 입력하세요.
missing-option = `{ $option }` 옵션이 필요합니다. 예: `{ $example }`
bad-option-text = `{ $option }` 옵션은 최대 { $most }자입니다.
bad-option-integer = `{ $option }` 옵션에는 { $min }부터 { $max }까지의 정수를 넣으세요.
bad-option-choice = `{ $option }` 옵션에는 { $choices } 중 하나를 넣으세요.
bad-option-user = `{ $option }` 옵션에는 멤버를 넣으세요.
bad-name = 이름은 1자 이상 { $longest }자 이하여야 합니다.
denied-creature = { $name }에게는 GM만 그렇게 할 수 있습니다. 서버 관리자가 `/table gm`으로 GM을 정할 수 있습니다.
denied-fight = 이 전투의 GM만 할 수 있습니다.
denied-next = 이 전투의 GM이나 지금 차례인 플레이어만 차례를 넘길 수 있습니다.
denied-undo = 변경한 사람이나 GM만 되돌릴 수 있습니다.
denied-button = 다른 사람의 버튼입니다.
denied-table = GM만 테이블 설정을 바꿀 수 있습니다.
denied-naming-gm = 서버 관리자만 GM을 정할 수 있습니다.

## Rolls

roll-by = 🎲 { $name }의 굴림 { $formula }
roll-success = ✅ 성공
roll-failure = ❌ 실패
roll-natural-twenty = 🌟 내추럴 20!
roll-natural-one = 💀 내추럴 1!
roll-critical-success = 🌟 대성공!
roll-critical-failure = 💀 대실패!
roll-revealed = 👁️ { $name } 님이 비밀 굴림을 공개합니다:
roll-already-revealed = 이미 공개한 굴림입니다.
roll-already-applied = 이 굴림은 이미 적용했습니다. 버튼을 잘못 눌렀다면 `/undo` 후 다시 누르세요.

saved-added = 저장했습니다. { $name }: `{ $formula }`. 굴리려면: `/roll { $name }`
saved-replaced = 바꾸기 전의 식: `{ $formula }`
saved-removed = 삭제했습니다. { $name }: `{ $formula }`
saved-reserved = `{ $name }`은(는) 굴림에서 이미 뜻이 있어 이름으로 쓸 수 없습니다. 다른 단어로 시작하세요.
saved-full = 이곳에 저장한 굴림이 최대치인 { $most }개입니다. `/saved remove`로 자리를 비우세요.
saved-heading = 저장한 굴림 ({ $count }개):
saved-none = 이곳에 저장한 굴림이 없습니다. 예: `/saved add 롱소드 dice:1d20+7; 1d8+4[참격]`
saved-unknown = `{ $typed }`(이)라는 저장한 굴림이 없습니다. `/saved list`를 확인하세요.
saved-near = `{ $typed }`(이)라는 저장한 굴림이 없습니다. 혹시 `{ $name }`인가요?

## Odds and luck

odds-chance = 성공 확률: { $chance }
odds-mean = 평균 { $mean }
odds-usual = 보통 { $low }에서 { $high }
odds-bounds = 최소 { $min }, 최대 { $max }
odds-unbounded = 최소 { $min }, 상한 없음
odds-estimate = ⚠️ 정확한 값이 아닌 표본 추정치입니다. 확률의 오차는 ±{ $margin }%p 이내입니다.
odds-duel = 🟦 승 { $first } · 🟧 승 { $second } · 동점 { $ties }
odds-rank = 합계 { $total }보다 나쁜 굴림의 비율: { $share }
odds-first-part = 그래프는 첫 번째 식을 보여 줍니다.
odds-versus-one-part = 비교하려면 양쪽에 `;` 없이 식을 하나씩 넣으세요.
odds-alt = { $formula }의 합계별 확률을 나타낸 막대그래프. 보통 { $low }에서 { $high } 사이입니다.

luck-heading = 🍀 { $name } 님은 이곳에서 d20을 { $count }번 굴렸습니다.
luck-none = 🍀 { $name } 님은 아직 이곳에서 d20을 공개로 굴린 적이 없습니다.
luck-average = 평균 { $mean } (공정한 주사위는 { $fair })
luck-naturals = 내추럴 20: { $twenties }번 · 내추럴 1: { $ones }번 · 기댓값: 각 { $expected }번
luck-too-few = 운을 판단하기에는 굴림이 너무 적습니다. { $least }번 굴린 뒤에 다시 확인하세요.
luck-ordinary = 특이한 점은 없습니다. 공정한 주사위도 흔히 이렇게 나옵니다.
luck-high = 유난히 운이 좋습니다. 공정한 주사위가 이만큼 벗어나는 일은 { $times }번에 한 번도 안 됩니다.
luck-low = 유난히 운이 나쁩니다. 공정한 주사위가 이만큼 벗어나는 일은 { $times }번에 한 번도 안 됩니다.
luck-uneven = 평균은 평범하지만 눈이 유난히 고르지 않습니다. 공정한 주사위로는 약 100번에 한 번 있는 일입니다.
luck-legend = 🟦 나온 눈 · 🟧 공정한 주사위
luck-alt = d20 { $count }번(평균 { $mean })에서 각 눈이 나온 비율을 공정한 주사위의 5%와 비교한 막대그래프.
luck-one-member = 운은 한 번에 한 멤버만 볼 수 있습니다. 한 명의 이름을 쓰거나 멘션하세요.

## Amounts and targets

amount-ambiguous = `{ $typed }`은(는) 두 가지로 읽힐 수 있습니다. 정수는 구분 기호 없이(`{ $whole }`), 소수는 점으로 쓰세요.
amount-leftover = 수치에는 메모를 붙일 수 없어 `{ $word }` 부분을 이해하지 못했고, 아무것도 바뀌지 않았습니다. 대상을 고르려면: `who:{ $word }`
amount-near-type = `{ $word }`은(는) 피해 유형이 아닙니다. 혹시 `{ $kind }`인가요? 직접 만든 유형은 대괄호에 넣으세요: `[{ $word }]`
amount-not-one = 수치는 `;`, 반복, `vs`가 없는 숫자 하나 또는 굴림 하나여야 합니다.
amount-out-of = 숫자 하나만 넣으세요. 현재 체력과 최대 체력은 따로 정합니다: `/hp maxhp { $max }`, 그다음 `/hp set { $health }`
amount-percent = 수치는 백분율이 아닌 점수입니다. 최대치의 일정 비율로 새로 시작하려면: `/hp init ratio:{ $typed }`
amount-secret = 체력 변경은 비밀로 할 수 없어 굴리지 않았습니다. `/roll`로 굴린 뒤 숫자를 넣으세요.
amount-fraction = 소수는 단독으로만 쓸 수 있고 식에 넣을 수 없습니다.
amount-mixed-types = 유형별 피해가 얼마인지 알 수 없습니다. `1d8[참격]+2d6[화염]`처럼 더하는 항마다 유형을 붙이세요.
amount-too-large = 수치는 최대 { $most }입니다.
amount-negative-damage = 피해는 음수일 수 없습니다. 체력을 회복하려면 `/hp heal`을 쓰세요.
amount-negative-gain = 이 수치는 음수일 수 없습니다. 체력을 깎으려면 `/hp damage`를 쓰세요.

who-nobody = 이곳에는 해당하는 대상이 없습니다.
who-too-many = 너무 많습니다. 한 번에 최대 { $most }명입니다.
who-unknown = 이곳에 `{ $typed }`(이)라는 대상이 없습니다. 목록에서 고르거나 멤버를 @멘션하세요.
who-near = 이곳에 `{ $typed }`(이)라는 대상이 없습니다. 비슷한 이름: { $names }
who-ambiguous = `{ $typed }`에 해당하는 대상이 여럿입니다: { $names }. 목록에서 고르거나 괄호 안의 표기를 쓰세요.
unfit-slain = { $name }은(는) 사망해서 회복하거나 휴식할 수 없습니다. `/hp init`, `/hp set`, 되돌리기로 살릴 수 있습니다.
unfit-not-dying = { $name }은(는) 빈사 상태가 아닙니다.
unfit-condition = { $name }에게는 { $condition } 상태가 없습니다.

## Hit points

status-line = { $name }: { $state }
status-temp = 임시 체력 { $amount }
status-dead = 💀 사망
status-dying = 🩸 빈사
status-dying-tallies = 🩸 빈사 (성공 { $successes }, 실패 { $failures })
status-stable = 💤 안정됨
status-healthy = 🟢 멀쩡함
status-hurt = 🟡 다침
status-bloodied = 🔴 피투성이
status-down = 💀 쓰러짐
status-condition-for = { $name } ({ $rounds }라운드)

deed-set = ✏️ 체력 설정
deed-damage = 💥 피해
deed-heal = 💚 회복
deed-maxhp = ❤️ 최대 체력
deed-init = ✨ 새로 시작
deed-temp = 🛡️ 임시 체력
deed-defenses = 🛡️ 방어 특성
deed-death-save = 🎲 죽음 내성 굴림
deed-stabilize = 🩹 응급 처치
deed-rest = 🏕️ 긴 휴식
deed-condition = 🌀 상태

step-saved = 내성 성공
step-immune = 면역
step-resistant = 저항
step-vulnerable = 취약
damage-critical = 치명타
damage-in-all = 합계 { $amount }
damage-from-temp = 임시 체력으로 { $amount } 흡수
damage-failures = 죽음 내성 실패 { $count }번
damage-massive = 막대한 피해로 즉사
damage-concentration = 집중 내성 DC { $dc }
damage-half-not-a-target = { $name }은(는) `half`에 있지만 대상이 아닙니다. 맞는 대상을 모두 `who`에 넣으세요.
temp-cleared = 임시 체력을 없앴습니다
temp-higher-stays = 기존 { $had }. 임시 체력은 합쳐지지 않고 높은 쪽이 남습니다
set-relative = `/hp set`에는 증감이 아니라 새 값을 넣습니다. 혹시 `/hp heal { $amount }`인가요?
set-clamped-low = 0으로 맞춤
set-clamped-high = 최대치로 맞춤
maxhp-relative = `/hp maxhp`에는 증감이 아니라 새 최대치를 넣습니다. 레벨 업이라면 `/hp maxhp { $total } keep:damage`를 쓰세요.
maxhp-was = 이전 최대치 { $max }
maxhp-clamped = 최솟값 1로 맞춤
init-unreadable = `{ $typed }`은(는) 비율이 아닙니다. `0.5`나 `50%`처럼 쓰세요.
init-not-alive = 살려 내는 명령이므로 비율은 0보다 커야 합니다. 체력을 0으로 하려면 `/hp set 0`을 쓰세요.
defenses-none = 방어 특성 없음
defenses-unknown-type = `{ $word }`은(는) 피해 유형이 아닙니다. 직접 만든 유형은 `[신성]`처럼 대괄호에 넣고, 목록을 비우려면 `없음`을 쓰세요.
defenses-too-many = 목록에는 { $longest }자 이하의 유형을 최대 { $most }개 넣을 수 있습니다.
save-needs-5e = 빈사는 5e 규칙에만 있습니다. GM이 `/table rules:5e`로 켤 수 있습니다.
save-outdated = 이전 내성 굴림의 버튼이라 굴리지 않았습니다. 다음 굴림에는 이 버튼을 쓰세요.
save-natural-one = 💀 내추럴 1: 실패 두 번
save-natural-twenty = 🌟 내추럴 20: 체력 1로 깨어남

hint-maxhp = 모두 체력 100으로 시작합니다. `/hp maxhp`로 최대 체력을 정하세요.
hint-rules = 체력 0에서 죽음 내성 굴림을 하려면 GM이 `/table rules:5e`를 쓰면 됩니다.
hint-ratio-kept = 비율을 유지했습니다. 가득 채우려면: `/hp set { $max }`
hint-ratio-above-one = 1보다 큰 비율은 최대 체력을 뜻합니다. 백분율이라면 `%`를 붙이세요.
hint-raise = 최대치를 올리려면 `/hp maxhp`를 쓰세요.
hint-set-negative = 체력을 깎으려면 `/hp damage`를 쓰세요.

history-heading = 📜 { $name }의 기록 (최신순):
history-empty = 📜 { $name }의 변경 기록이 아직 없습니다.
history-entry = { $deed } ({ $author }): { $state }
history-undone = 되돌림
history-forgotten = 이전 멤버
undo-done = ↩️ { $name } 님이 되돌렸습니다: { $deed }
undo-nothing = 이곳에는 되돌릴 것이 없습니다.
undo-gone = 이미 되돌렸거나 너무 오래되어 되돌릴 수 없습니다.
undo-blocked = { $name }에게 그 뒤의 변경이 남아 있어 되돌릴 수 없습니다: { $deed } ({ $author }). 그것부터 되돌리세요.
undo-no-effect = 복원할 것이 없었습니다.

party-heading = 👥 파티
party-empty = 이 채널에는 아직 파티가 없습니다. `/hp maxhp`로 체력을 정하면 파티에 들어갑니다.
party-not-in = { $name }은(는) 이 채널의 파티에 없습니다.
party-removed = 👋 파티에서 나감: { $names }

## Fights

combat-gathering = ⚔️ 우선권을 굴리세요!
combat-round = ⚔️ { $round }라운드 · { $name }의 차례
combat-your-turn = ⚔️ { $name } 님의 차례입니다 ({ $round }라운드).
combat-joined = 🎲 { $name } 참가, 우선권 { $initiative }
combat-added = ⚔️ 추가했습니다. 우선권 { $initiative }
combat-removed = 👋 전투에서 나감: { $names }
combat-ended = 🏁 { $rounds ->
        [0] 전투가 끝났습니다.
       *[other] { $rounds }라운드 만에 전투가 끝났습니다.
    }
combat-none = 이 채널에는 전투가 없습니다. `/combat start`로 시작하세요.
combat-over = 이미 끝난 전투입니다.
combat-already = 이 채널에는 이미 전투가 있습니다. `/combat show`로 보거나 `/combat end`로 끝내세요.
combat-already-in = 이미 이 전투에 참가했습니다. 첫 차례 전까지는 `/combat join bonus:3`처럼 순서를 고칠 수 있습니다.
combat-not-in = { $name }은(는) 이 전투에 없습니다.
combat-nobody = 이 전투에는 행동할 수 있는 대상이 없습니다. 참가를 누르거나 `/combat add`를 쓰세요.
combat-full = 전투에는 최대 { $most }명까지 들어갈 수 있습니다.
combat-no-monsters = 이 전투에는 몬스터가 없습니다.
combat-no-hp = 몬스터의 체력은 0보다 커야 합니다.
combat-reserved-name = `{ $name }`은(는) `who`에서 이미 뜻이 있습니다. 다른 이름을 고르세요.
hint-combat = 플레이어: 참가를 누르거나 `/combat join bonus:3`을 쓰세요. GM: `/combat add`로 몬스터를 추가하고 다음을 누르세요.
hint-monsters = 이 수치는 나만 볼 수 있습니다.
hint-turn-moved = 차례가 이미 넘어갔습니다. 현황을 최신으로 고쳤습니다.
condition-removed = { $condition } 해제
condition-ended = ⏳ { $name }: { $condition } 상태가 끝났습니다.
condition-too-many = { $name }의 상태가 최대치인 { $most }개입니다.

## Settings and data

table-rules-basic = 규칙: `basic`, 체력 0이면 사망합니다.
table-rules-5e = 규칙: `5e`, 죽음 내성 굴림을 합니다.
table-gm = GM: { $name } 님과 서버 관리자.
table-no-gm = GM: 서버 관리자.
table-language = 공개 답변의 언어: { $code }
table-language-auto = 언어: `auto`, 각 멤버의 언어를 따릅니다.

data-exported = 모든 서버에 저장된 내 데이터 전부입니다.
data-file = JSON 형식의 내 데이터
data-forget-ask = 모든 서버에서 내 체력, 기록, 저장한 굴림, 운 통계를 삭제하며 되돌릴 수 없습니다. 먼저 `/data export`로 사본을 받을 수 있습니다.
data-half-forgotten = 데이터는 삭제했지만 최근 답변을 지우기 전에 데이터베이스 응답이 끊겼습니다. 잠시 후 확인을 다시 누르세요.
data-forgotten = 저장되어 있던 내 데이터를 모두 삭제했습니다.

## Help

topic-dice = 주사위
topic-odds = 확률
topic-hp = 체력
topic-combat = 전투
topic-saved = 저장한 굴림
help-welcome = 🎲 hitdice는 주사위를 굴리고 체력을 관리합니다.
help-first-roll = `{ $example }` 주사위 굴리기
help-first-maxhp = `{ $example }` 최대 체력 정하기
help-first-damage = `{ $example }` 피해 받기
help-first-heal = `{ $example }` 물약 마시기
help-first-undo = `{ $example }` 실수 되돌리기
help-data = 내 데이터: `/data export`, `/data forget`
help-dice =
    🎲 식을 입력하고, 원하면 뒤에 메모를 붙이세요.
    `이점`, `불리점` 두 번 굴리기 · `vs 15` 목표값 판정 · `치명타` 주사위 두 배 · `secret` 비밀 굴림
    `4d6kh3` 높은 눈만 남기기 · `3d6!` 폭발 · `2d6ro1` 한 번 다시 굴리기 · `6d10t7` 성공 수 세기
    피해 유형을 적으면 그 피해를 받는 버튼이 생깁니다.
help-odds = 📊 굴릴 수 있는 식은 모두 확률을 볼 수 있습니다. 굴림의 확률 버튼은 그 결과가 얼마나 좋았는지 보여 줍니다.
help-hp = ❤️ `who`로 대상을 정하지 않으면 나에게 적용됩니다. 플레이어는 누구든 돕고 몬스터에게 피해를 줄 수 있으며, 나머지는 GM이 합니다.
help-combat = ⚔️ 전투를 시작하고, 플레이어가 참가하면 몬스터를 추가한 뒤 차례마다 다음을 누르세요.
help-saved = 💾 한 번 저장하면 이름으로 쓸 수 있습니다: `/roll longsword 이점`, `/hp damage longsword 치명타`

## The terminal

play-no-token =
    DISCORD_TOKEN이 설정되지 않아 봇이 Discord에 연결하지 않습니다.
    토큰을 받으려면 https://discord.com/developers/applications 에서 애플리케이션을 만들고,
    Bot 페이지에서 Reset Token을 누른 뒤 `.env` 파일에 `DISCORD_TOKEN=…`을 적으세요.
play-welcome =
    Discord에서처럼 명령어를 입력하세요: `/roll 3d8 이점`, `/hp damage 7`, `/help`
    `bob: /hp show`는 다른 플레이어로 입력하고, `click 되돌리기`는 버튼을 누르며, `quit`은 종료합니다.
play-private = (나만 볼 수 있음)
play-file = 파일: { $path }
play-unknown-command = `{ $typed }` 명령어는 없습니다. `/help`를 입력해 보세요.
play-choose-command = 다음 중에서 고르세요: { $commands }
play-stray-text = `{ $typed }`은(는) 여기에 쓸 수 없습니다. 명령어 형식: `{ $usage }`
play-repeated-option = `{ $option }` 옵션이 두 번 나옵니다.
play-no-button = 최근 답변에 `{ $typed }` 버튼이 없습니다.

## Words of the game

words-for-me = 나
words-for-party = 파티, 일행
words-for-none = 없음
words-for-healing = 회복, 치유, 힐
words-for-filler = 피해, 대미지, 데미지, 체력

type-acid = 산성
words-type-acid = 산성
type-bludgeoning = 타격
words-type-bludgeoning = 타격, 둔기
type-cold = 냉기
words-type-cold = 냉기
type-fire = 화염
words-type-fire = 화염, 불
type-force = 역장
words-type-force = 역장
type-lightning = 번개
words-type-lightning = 번개, 전격
type-necrotic = 사령
words-type-necrotic = 사령, 괴저
type-piercing = 관통
words-type-piercing = 관통
type-poison = 독
words-type-poison = 독, 독성
type-psychic = 정신
words-type-psychic = 정신
type-radiant = 광휘
words-type-radiant = 광휘
type-slashing = 참격
words-type-slashing = 참격
type-thunder = 천둥
words-type-thunder = 천둥

condition-blinded = 실명
words-condition-blinded = 실명, 장님
condition-charmed = 매혹
words-condition-charmed = 매혹
condition-concentrating = 집중
words-condition-concentrating = 집중, 정신 집중, 집중 중
condition-deafened = 청각 상실
words-condition-deafened = 청각 상실, 귀머거리
condition-exhaustion = 탈진
words-condition-exhaustion = 탈진
condition-frightened = 공포
words-condition-frightened = 공포
condition-grappled = 붙잡힘
words-condition-grappled = 붙잡힘
condition-incapacitated = 행동 불능
words-condition-incapacitated = 행동 불능, 행동불능
condition-invisible = 투명
words-condition-invisible = 투명
condition-paralyzed = 마비
words-condition-paralyzed = 마비
condition-petrified = 석화
words-condition-petrified = 석화
condition-poisoned = 중독
words-condition-poisoned = 중독
condition-prone = 넘어짐
words-condition-prone = 넘어짐
condition-restrained = 포박
words-condition-restrained = 포박, 구속
condition-stunned = 충격
words-condition-stunned = 충격
condition-unconscious = 무의식
words-condition-unconscious = 무의식, 의식 불명

## Dice

dice-try = 이렇게 써 보세요: { $only }
dice-try-either = 이렇게 써 보세요: { $first } 또는 { $second }
dice-success = 성공
dice-failure = 실패
dice-too-long = 식은 최대 { $limit }자까지 쓸 수 있습니다.
dice-too-many-dice = 명령 하나로는 재굴림과 폭발을 포함해 주사위를 최대 { $limit }개까지 굴릴 수 있습니다.
dice-too-many-sides = 주사위 면은 최대 { $limit }개입니다.
dice-too-deep = 괄호는 최대 { $limit }겹까지 겹칠 수 있습니다.
dice-too-many-results = 명령 하나의 결과는 최대 { $limit }개입니다.
dice-overflow = 수가 너무 큽니다. 한도는 약 9 × 10¹⁸입니다.
dice-division-by-zero = 0으로는 나눌 수 없습니다.
dice-count-below-one = 주사위는 1개 이상이어야 합니다.
dice-sides-below-one = 주사위 면은 1개 이상이어야 합니다.
dice-repeat-below-one = 반복 횟수는 1 이상이어야 합니다.
dice-nothing-kept = 주사위가 모두 버려집니다. 하나 이상은 남겨야 합니다.
dice-nothing-dropped = 버릴 주사위는 1개 이상이어야 합니다.
dice-endless = 모든 눈을 다시 굴리게 되어 굴림이 끝나지 않습니다.
dice-no-such-face = 이 조건에 맞는 눈이 없습니다. `<`와 `>`는 그 수를 포함하지 않고, `<=`와 `>=`는 포함합니다.
dice-empty = 굴릴 것이 없습니다. `d20+5`나 `2d6`처럼 입력하세요.
dice-unknown-start = 주사위도, 저장된 굴림도 아닙니다. `d20+5 은신`처럼 주사위부터 입력하세요.
dice-unknown-word = 여기에는 단어가 아니라 숫자나 주사위가 와야 합니다.
dice-unknown-modifier = 알 수 없는 주사위 옵션입니다. 메모라면 앞을 한 칸 띄우세요.
dice-needs-value = 여기에 숫자나 주사위가 빠졌습니다.
dice-needs-sides = `d` 바로 뒤에 면의 수가 와야 합니다.
dice-needs-number = 이 옵션은 `kh3`, `min2`, `t7`처럼 바로 뒤에 숫자가 와야 합니다.
dice-needs-one-value = 이 함수에는 `ceil(3d6/2)`처럼 값을 하나만 넣습니다.
dice-needs-two-values = 이 함수에는 `max(1d6-2, 1)`처럼 값을 둘 이상 넣습니다. 가장 높은 주사위를 고르려면 `kh1`을 쓰세요.
dice-two-divisions = `ceil()` 하나로는 나눗셈 하나만 올림할 수 있습니다. 나눗셈마다 `ceil()`을 따로 쓰세요.
dice-fraction = 숫자는 구분 기호 없는 정수여야 합니다. 1.5배는 `*3/2`로 쓰세요.
dice-unclosed = 괄호가 닫히지 않았습니다.
dice-inside-brackets = 괄호 안에는 계산식만 넣을 수 있습니다. 키워드, 목표값, 메모는 괄호 뒤에 쓰세요.
dice-empty-label = 라벨이 비어 있습니다.
dice-leftover = 식의 일부처럼 보이지만 이 자리에는 올 수 없습니다.
dice-stray-modifier = 옵션은 해당 주사위 바로 뒤에 와야 합니다.
dice-group-modifier = 그룹에서는 `{ "{" }1d8, 2d4{ "}" }kh1`처럼 둘 이상의 합계 중에서 남기거나 버리기만 할 수 있습니다.
dice-failure-alone = `f`는 성공 수에서 빼는 것이므로 `6d10t7f1`처럼 성공 기준이 먼저 와야 합니다.
dice-repeated = 목표값이 이미 있습니다. 하나만 쓸 수 있습니다.
dice-ambiguous-reroll = 이 재굴림은 봇마다 뜻이 다릅니다. 그 눈만인가요, 그 눈 이하인가요?
dice-ambiguous-explosion = 이 폭발은 봇마다 뜻이 다릅니다. 그 눈만인가요, 그 눈 이상인가요?
dice-ambiguous-comparison = 조건에 맞는 주사위를 셀까요, 합계를 판정할까요?
dice-ambiguous-times = 곱할까요, 굴림을 반복할까요?
dice-leading-plus = `+`로 시작하는 굴림은 봇마다 뜻이 달라서 쓸 수 없습니다.
dice-spaced-count = 주사위 여러 개를 한 번 굴릴까요, 따로 여러 번 굴릴까요?
dice-not-secret = 굴리지 않았습니다. 비공개로 굴리려면 뒤에 `secret`을 붙이세요.
dice-no-die-can = 조건에 맞는 주사위를 세는 표기인데, 어떤 주사위도 맞을 수 없습니다.
dice-every-die-does = 조건에 맞는 주사위를 세는 표기인데, 모든 주사위가 항상 맞습니다.
dice-keyword-in-comment = 메모 중간에 있는 이 말은 키워드인가요, 그냥 단어인가요?
dice-denied-keyword = 키워드가 부정되어 있습니다. 그냥 메모인가요, 적용할까요?
dice-notation-in-comment = 이 부분은 메모로 취급되어 굴리거나 더하지 않게 됩니다.
dice-misspelt = 키워드와 비슷하지만 이대로는 메모가 됩니다.
dice-spelled-out = 말로 쓰면 메모가 됩니다. `+2` 같은 기호나 `kh3`(남기기), `dl1`(버리기), `ro1`(재굴림)을 쓰세요.
dice-target-not-number = 목표값은 `vs 15`처럼 정수 하나여야 합니다.
dice-not-simple = 단순 식은 `2d6+1`, `3d8`, `d6`처럼 개수, 주사위, 수정치로만 씁니다.

## Words that players type after a formula. Those of every language work for everyone.

words-advantage = 이점, 유리, 이점으로, 이점을, 유리하게, 유리함
words-disadvantage = 불리, 불리점, 불리점으로, 불리점을, 불리하게, 불리함
words-crit = 치명타, 치명타로
words-secret = 비밀, 비공개
words-target = 난이도
words-armour = 방어도
words-with = with
words-without = 노
words-without-after = 없이, 없음, 없는, 아님, 아닌, 안, 못
words-private = 몰래
words-near-crit = 크리, 크리티컬
words-operation = 더하기, 빼기, 곱하기
words-operand = 최고, 최저

## Why a formula has no odds

odds-error-fails = 굴림에 따라 오류가 나는 식은 확률을 구할 수 없습니다. { $reason }
odds-error-may-divide-by-zero = 0으로 나눌 수도 있는 식은 확률을 구할 수 없습니다. `max(1, …)` 등으로 나누는 수를 0보다 크게 해 주세요.
odds-error-may-draw-too-many = 다시 굴림과 폭발을 포함해 주사위가 { $limit }개를 넘을 수도 있는 식은 확률을 구할 수 없습니다. 주사위를 줄여 보세요.
odds-error-too-intricate = 다시 굴림과 폭발이 너무 많아 확률을 구할 수 없습니다. 수정자를 줄여 보세요.
odds-error-too-large = 식이 너무 커서 확률을 계산할 수도, 추정할 수도 없습니다. 주사위나 수정자를 줄여 보세요.
