## Settings and data

table-rules-basic = Règles : `basic`, où l'on meurt à 0 PV.
table-rules-5e = Règles : `5e`, avec jets de sauvegarde contre la mort.
table-gm = MJ : { $name }, ainsi que les gestionnaires du serveur.
table-no-gm = MJ : les gestionnaires du serveur.
table-language = Langue des réponses publiques : { $code }.
table-language-auto = Langue : `auto`, celle de chaque membre.

data-exported = Voici toutes les données qui vous concernent, sur tous les serveurs.
data-file = Vos données, en JSON
data-forget-ask = Ceci supprime vos PV, votre historique, vos jets enregistrés et votre chance sur tous les serveurs, sans retour possible. `/data export` vous en donne d'abord une copie.
data-half-forgotten = Vos données sont supprimées, mais la base a cessé de répondre avant l'effacement des réponses récentes. Appuyez de nouveau sur Confirmer dans un instant.
data-forgotten = Toutes les données qui vous concernaient ont été supprimées.
table-here = Ce salon a ses propres réglages.
table-edition = Édition : { $year }
table-edition-of-fight = Le combat en cours garde les règles de { $year }.
table-gm-here = MJ ici : { $name }.
table-too-many = Au plus { $most } salons peuvent avoir leurs propres réglages.
monster-of-channel = Propre à ce salon
monster-channel-full = Ce salon a { $most } monstres à lui, le maximum. Faites de la place avec `/monster remove`.
denied-servers-monster = { $name } appartient à tout le serveur : seul un MJ du serveur peut le retirer.
