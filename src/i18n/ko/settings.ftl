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
table-here = 이 채널만의 설정이 있습니다.
table-edition = 판본: { $year }
table-edition-of-fight = 진행 중인 전투는 { $year } 규칙을 그대로 씁니다.
table-gm-here = 이 채널의 GM: { $name }
table-too-many = 따로 설정할 수 있는 채널은 최대 { $most }개입니다.
monster-of-channel = 이 채널의 몬스터
monster-channel-full = 이 채널의 몬스터가 최대치인 { $most }종입니다. `/monster remove`로 자리를 비우세요.
denied-servers-monster = { $name }은(는) 서버 전체의 것이어서 서버의 GM만 삭제할 수 있습니다.
