## The forecast

command-combat-forecast = 지금부터 전투가 어떻게 흘러갈지 나만 봅니다
button-forecast = 예측
forecast-range = { $low }–{ $high }%
forecast-alike = { $value }%
forecast-win = 🏆 파티 승리: { $share }
forecast-drop = 🩸 누군가 쓰러짐: { $share }
forecast-death = 💀 누군가 사망: { $share }
forecast-rounds = ⏱️ 라운드: { $rounds }
forecast-rounds-left = ⏱️ 남은 라운드: { $rounds }
forecast-at-risk = 🎯 가장 위험: { $name }, { $share }
forecast-worst = 💥 { $by }의 { $action }에 { $name } 쓰러짐: { $share }
forecast-cut-off = ⏳ { $rounds }라운드 뒤 중단되어 승리로 치지 않은 전투: { $fights }회
forecast-no-sheet = ⚠️ 시트나 AC가 없어 제외: { $names }
forecast-no-spells = ⚠️ 슬롯으로 시전할 주문이 없음: { $names }. `/character edit` 명령으로 추가하세요.
forecast-no-party = 예측하려면 시트와 AC가 있는 캐릭터가 필요합니다. `/character new` 명령으로 만들 수 있습니다.
forecast-no-foes = 예측하려면 능력치 블록이 있는 적이 필요합니다.
forecast-assumed = 가정: 모두 닿는 거리에 있고, 범위 효과는 한 편의 3분의 2까지 맞힙니다. 기습·은신·도주·물약 사용은 없습니다.
forecast-left-out = 전부 또는 일부 제외: { $list }
forecast-bars = 전투 { $fights }회 기준: { $bars }
forecast-spread = 적은 분산, 파티는 자원 사용
forecast-thrifty = 적은 분산, 파티는 자원 절약
forecast-focus = 적은 약자 집중, 파티는 자원 사용
forecast-ruthless = 적은 확인 사살, 파티는 자원 절약
forecast-legend = 🟦 승리 · ⬜ 쓰러진 뒤 승리 · 🟧 패배
forecast-alt = 전술마다 막대 하나. 파티 승리: { $share }.
forecast-which = `{ $typed }`에 맞는 몬스터가 여럿입니다: { $names }
