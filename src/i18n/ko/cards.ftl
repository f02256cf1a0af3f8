## Cards, and names that come from data

# The quoted code is this file's language, and picks the name to show.
name-translated = { "ko" ->
    [fr] { $french }
   *[other] { $english }
}
command-lookup = 주문, 특성, 상태, 무기, 몬스터를 찾아봅니다
option-lookup = 영어 이름. 상태는 한국어로도 됩니다
button-about = 설명
button-share = 공유
button-more-card = 더 보기
menu-card-part = 설명 보기…
