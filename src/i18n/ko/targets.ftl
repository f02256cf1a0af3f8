## Amounts and targets

amount-ambiguous = `{ $typed }`은(는) 두 가지로 읽힐 수 있습니다. 정수는 구분 기호 없이(`{ $whole }`), 소수는 점으로 쓰세요.
amount-leftover = `{ $word }`을(를) 이해하지 못해 아무것도 바꾸지 않았습니다. 대상은 `who`에, 이유는 `#` 뒤에 쓰세요.
amount-near-type = `{ $word }`은(는) 피해 유형이 아닙니다. 혹시 `{ $kind }`인가요? 직접 만든 유형은 대괄호에 넣으세요: `[{ $word }]`
amount-not-one = 수치는 `;`, 반복, `vs`가 없는 숫자 하나 또는 굴림 하나여야 합니다.
amount-out-of = 숫자는 하나만 넣으세요. 현재 체력과 최대 체력은 따로 정합니다: `/hp maxhp amount:{ $max }` 다음에 `/hp set amount:{ $health }`
amount-percent = 수치는 백분율이 아닌 점수입니다. 최대치의 일정 비율로 새로 시작하려면: `/hp init ratio:{ $typed }`
amount-secret = 체력 변경은 비밀로 할 수 없어 굴리지 않았습니다. `/roll`로 굴린 뒤 숫자를 넣으세요.
amount-fraction = 소수는 단독으로만 쓸 수 있고 식에 넣을 수 없습니다.
amount-mixed-types = 유형별 피해가 얼마인지 알 수 없습니다. `1d8[참격]+2d6[화염]`처럼 더하는 항마다 유형을 붙이세요.
amount-too-large = 수치는 최대 { $most }입니다.
amount-negative-damage = 피해는 음수일 수 없습니다. 체력을 회복하려면 `/hp heal`을 쓰세요.
amount-negative-gain = 이 수치는 음수일 수 없습니다. 체력을 깎으려면 `/hp damage`를 쓰세요.

who-nobody = 이곳에는 해당하는 대상이 없습니다.
who-too-many = 너무 많습니다. 한 번에 최대 { $most }명입니다.
who-unknown = 이곳에 `{ $typed }`(이)라는 이름은 없습니다.
who-ambiguous = `{ $typed }`에 맞는 대상이 여럿입니다. 누구인가요?
as-only-one = 여기서는 `as`에 하나만 지정할 수 있습니다. 누구인가요?
unfit-slain = { $name }은(는) 사망해서 회복하거나 휴식할 수 없습니다. `/hp init`, `/hp set`, 되돌리기로 살릴 수 있습니다.
unfit-not-dying = { $name }은(는) 빈사 상태가 아닙니다.
unfit-condition = { $name }에게는 { $condition } 상태가 없습니다.
who-stranger = 이곳에서 봇을 쓴 적이 없는 멤버입니다. 아래에서 고르세요.
who-only-one = 여기서 `{ $option }`에는 하나만 넣습니다.
who-ask = 누가 받나요?
who-none-here = 아직 고를 대상이 없습니다.
offer-gone = 다른 사람의 변경이거나 이미 되돌린 변경입니다.
offer-replaces = 대신한 변경: { $change }
character-name-taken = 같은 플레이어의 다른 캐릭터 이름이 { $name }입니다.
character-too-many = 캐릭터가 최대치인 { $most }명입니다.
denied-elsewhere = { $name }은(는) 이 채널의 캐릭터가 아니어서 채널 GM이 바꿀 수 없습니다.
denied-server = 이 채널의 GM일 뿐입니다. `here:true`를 붙이세요.
denied-back = 전투의 GM이나 그 차례를 넘긴 사람만 되돌릴 수 있습니다.
