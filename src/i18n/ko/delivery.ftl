## Trouble between the bot and Discord

delivery-lost = ⚠️ 앞선 답변이 전달되지 않았지만 변경은 저장되었습니다:
delivery-unconfirmed = ⚠️ 앞선 답변이 전달되지 않았을 수 있지만 변경은 저장되었습니다:
controls-left-out = 일부 선택지는 자리가 없어 빠졌습니다. 명령어를 직접 입력하세요.
reply-too-large = 답변이 너무 커서 Discord가 거부했습니다. 명령 자체는 처리되었습니다.
data-compressed = 파일이 커서 gzip으로 압축했습니다.
upload-too-large = 파일이 { $most } MiB를 넘어 읽지 않았습니다.
upload-elsewhere = Discord 서버에 있는 파일이 아니어서 읽지 않았습니다.
upload-failed = Discord에서 파일을 내려받지 못했습니다. 바뀐 것은 없으니 다시 보내 주세요.
