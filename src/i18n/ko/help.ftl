## Help

topic-dice = 주사위
topic-odds = 확률
topic-hp = 체력
topic-combat = 전투
topic-saved = 저장한 굴림
help-welcome =
    🎲 주사위 굴리기:
    `/roll dice:2d6+3`
    `/roll dice:d20+5 유리`
    이것만 알면 됩니다. 체력 관리와
    전투 진행도 할 수 있습니다.
help-data = 내 데이터: `/data export`, `/data forget`
help-dice =
    🎲 DC와 메모 붙이기:
    `/roll dice:d20+5 dc 15 은신`
    높은 셋만 남겨 여섯 번:
    `/roll dice:6x 4d6kh3`
    버튼으로 받는 피해:
    `/roll dice:8d6 화염`
    나만 보기:
    `/roll dice:d20 비밀`
    `유리` `불리` 두 번 굴림
    `치명타` 주사위 두 배
    `3d6!` 폭발, `2d6ro1` 다시 굴림
    `6d10t7` 성공 수 세기
    수정 버튼으로 나중에 고칩니다.
help-odds =
    📊 어떤 굴림이든 정확한 확률:
    `/odds dice:d20+7 유리 dc 16`
    빗나감까지 넣은 공격 피해:
    `/odds dice:d20+7 ac 15; 1d8+4`
    어느 쪽이 나을까요?
    `/odds dice:2d6 versus:1d12`
    내 d20의 운: `/luck`
help-hp =
    ❤️ 최대 체력을 정하고 시작하세요:
    `/hp maxhp amount:38`
    `/hp damage amount:7 화염`
    `/hp heal amount:2d4+2 # 물약`
    실수는 `/undo`로 되돌립니다.
    친구를 도우려면 `who`를 붙이세요.
    모두 보기: `/party`
    긴 휴식: `/rest`
    죽음 내성: `/table rules:5e`
help-combat =
    ⚔️ GM이 `/combat start`를 입력하고
    플레이어는 참가를 누릅니다.
    몬스터 추가(영어 이름):
    `/combat add name:Ogre count:2`
    직접 만들기:
    `/combat add name:도적 hp:9 ac:12`
    차례마다 다음을 누르세요.
    행동 버튼으로 할 일을 고르고,
    이전 버튼으로 차례를 되돌립니다.
    몬스터 수치는 GM만 봅니다.
    끝나면 `/combat end`
help-saved =
    💾 굴림을 한 번 저장하세요:
    `/saved add name:장검 dice:d20+7; 1d8+4 참격`
    그다음엔 이름만 쓰면 됩니다:
    `/roll dice:장검 유리`
    `/hp damage amount:장검 치명타`
    목록: `/saved list`
topic-characters = 캐릭터
help-characters =
    🧙 이름과 몇 번의 선택으로 완성:
    `/character new name:벡스`
    D&D Beyond나 Foundry 파일은
    `/character import`로 가져옵니다.
    그러면 시트가 보너스를 압니다:
    `/check what:은신 dc 15`
    `/save what:민첩 dc 14`
    `/character edit what:ac 17`
    히트 다이스: `/shortrest`
    채널마다 내 캐릭터를 기억합니다.
topic-attacks = 공격
topic-spells = 주문과 효과
help-attacks =
    🗡️ 내 차례에 메뉴에서 고르세요.
    행동과 대상을 입력해도 됩니다:
    `/attack action:+5 1d6 유리 ogre`
    대상을 빼면 메뉴가 열립니다:
    `/attack action:+7 1d12+4 참격`
    명중하면 바로 적용됩니다.
    깜빡한 것은 수정 버튼으로 고칩니다.
    다른 행동은 이름으로:
    `/act what:dodge`
    자리를 비울 때: `/orders`
    GM의 굴림 요청:
    `/request what:감지 dc 15`
help-spells =
    ✨ 주문(영어 이름)은 슬롯을 쓰고
    주사위를 굴립니다:
    `/cast spell:fireball who:몬스터`
    `/cast spell:bless who:파티`
    되돌리기 한 번이면 모두 돌아옵니다.
    상태 효과는 자동으로 적용됩니다:
    `/condition add name:중독`
    직접 정할 수도 있습니다:
    `/condition add name:엄폐 effect:AC +2`
    굴림마다 적용한 효과를 보여 줍니다.
    규칙 찾아보기: `/lookup name:bless`
topic-encounters = 게임 준비
topic-loot = 전리품
help-encounters =
    🗺️ 파티에게 너무 어려울까요?
    `/encounter show monsters:troll, 2 ogres`
    경험치와 전투 예측을 보여 줍니다.
    나중을 위해 저장:
    `/encounter save name:다리 monsters:troll`
    `/encounter start monsters:다리`
    직접 만든 몬스터와 주문 붙여넣기:
    `/monster import`, `/spell import`
    예전 규칙으로 하려면:
    `/table edition:2014`
help-loot =
    💰 보물을 주머니에 넣기:
    `/loot add what:120 gp, 놋쇠 열쇠`
    파티의 돈 나누기:
    `/loot split`
    거스름돈은 봇이 계산합니다:
    `/loot add what:5 gp who:me`
    `/loot spend what:5 sp who:me`
    `/loot show`에 버튼이 모두 있습니다.
    가진 치유 물약은 차례 메뉴에 나옵니다.
