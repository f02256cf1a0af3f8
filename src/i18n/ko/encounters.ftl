## Encounters, and the end of a fight

words-list-and = 그리고, 및
words-list-group = 그룹, 무리
words-list-hidden = 숨김, 숨은, 은신
words-list-lair = 소굴, 둥지
words-list-filler = ×
words-list-one = 하나
words-list-pair = 둘, 쌍
words-list-dozen = 다스
words-list-numbers = 한, 두, 세, 네, 다섯, 여섯, 일곱, 여덟, 아홉, 열, 열한, 열두, 열세, 열네, 열다섯, 열여섯, 열일곱, 열여덟, 열아홉, 스무
encounter-empty = `troll, ogre 2마리`처럼 몬스터를 적어 주세요.
encounter-no-name = “{ $typed }”에 몬스터 이름이 없어요. `ogre 2마리`처럼 이름과 수를 함께 적어 주세요.
encounter-none-of = “{ $typed }”의 수는 1 이상이어야 해요.
encounter-dice-count = “{ $typed }”의 수가 주사위예요. 먼저 굴린 뒤 결과를 적어 주세요.
encounter-too-many-kinds = 조우 하나에는 몬스터를 { $most }종류까지 넣을 수 있어요.
