## Trouble between the bot and Discord

delivery-lost = ⚠️ Une réponse s'est perdue, mais son effet est enregistré :
delivery-unconfirmed = ⚠️ Une réponse n'est peut-être pas arrivée, mais son effet est enregistré :
controls-left-out = Certains choix ne tiennent pas ici. Tapez la commande pour les utiliser.
reply-too-large = Discord a refusé la réponse, trop volumineuse. La commande a bien été exécutée.
data-compressed = Le fichier est volumineux : il est compressé avec gzip.
upload-too-large = Ce fichier dépasse { $most } Mio : je ne l'ai pas lu.
upload-elsewhere = Ce fichier n'est pas hébergé par Discord : je ne l'ai pas lu.
upload-failed = Impossible de télécharger ce fichier depuis Discord. Rien n'a changé ; renvoyez-le.
