## Trouble between the bot and Discord

delivery-lost = ⚠️ An earlier reply was lost, but its change was saved:
delivery-unconfirmed = ⚠️ An earlier reply may not have arrived, but its change was saved:
controls-left-out = Some choices did not fit here. Type the command to use them.
reply-too-large = Discord refused my reply as too large. The command itself was carried out.
data-compressed = It is large, so it is compressed with gzip.
upload-too-large = That file is over { $most } MiB, so I did not read it.
upload-elsewhere = That file is not on Discord's own servers, so I did not read it.
upload-failed = I could not download that file from Discord. Nothing was changed; send it again.
