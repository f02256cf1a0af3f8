## Rolls

roll-by = 🎲 { $name }: { $result }
roll-success = ✅ 성공
roll-failure = ❌ 실패
roll-natural-twenty = 🌟 내추럴 20!
roll-natural-one = 💀 내추럴 1!
roll-critical-success = 🌟 대성공!
roll-critical-failure = 💀 대실패!
roll-revealed = 👁️ { $name } 님이 비밀 굴림을 공개합니다:
roll-already-revealed = 이미 공개한 굴림입니다.
roll-already-applied = 이 굴림은 이미 적용했습니다. 버튼을 잘못 눌렀다면 `/undo` 후 다시 누르세요.

saved-added = `{ $formula }`을(를) { $name }(으)로 저장했습니다. 굴리려면: `/roll dice:{ $name }`
saved-replaced = 바꾸기 전의 식: `{ $formula }`
saved-removed = 삭제했습니다. { $name }: `{ $formula }`
saved-reserved = `{ $name }`은(는) 굴림에서 이미 뜻이 있어 이름으로 쓸 수 없습니다. 다른 단어로 시작하세요.
saved-full = 이곳에 저장한 굴림이 최대치인 { $most }개입니다. `/saved remove`로 자리를 비우세요.
saved-heading = 저장한 굴림 ({ $count }개):
saved-none = 저장한 굴림이 없습니다. 예: `/saved add name:장검 dice:1d20+7; 1d8+4[참격]`
saved-unknown = `{ $typed }`(이)라는 저장한 굴림이 없습니다. `/saved list`를 확인하세요.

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
roll-try = { $tries }번째 시도
strike-hit = 🎯 명중
strike-critical = 🌟 치명타
strike-miss = 💨 빗나감
strike-fumble = 💨 빗나감, 내추럴 1
saved-has-save = 저장한 굴림은 내성 굴림을 요구할 수 없지만 행동은 할 수 있습니다. 행동으로 추가한 뒤 `/attack`으로 쓰세요.
button-add-action = 행동으로 추가
