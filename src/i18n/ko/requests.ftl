## A choice of rolls

words-for-or = 또는, 혹은, 아니면
request-title-choice = 📣 { $name }: 하나를 골라 굴리세요
request-which = 어느 것을 굴릴까요?
request-too-many-choices = 한 번에 최대 { $most }개의 굴림 중에서 고르게 할 수 있습니다.
request-no-such-choice = `{ $typed }`: 기술, 능력치, 내성 굴림이 아닙니다. 설명은 `#` 뒤에 적으세요.
