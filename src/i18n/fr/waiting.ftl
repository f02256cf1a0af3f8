waiting-for = ⏳ { $name } : { $what }
waiting-roll = un jet
waiting-verdict = touché ou raté
waiting-consent = accepter les dégâts
waiting-not-for-you = Ce n’est pas vous qu’on attend.
button-nudge = 🔔 Relancer
nudge-title = 🔔 Un rappel de { $name }
nudge-too-soon = Le dernier rappel date de moins d’une heure.
nudge-nobody = Le combat n’attend personne d’autre.
catch-up = 📜 Depuis votre dernier tour
catch-up-hp = { $amount } PV
catch-up-more = et { $count } avant, dans `/hp history`
amend-too-late = { $name } a joué un tour depuis ce jet. Seul le MJ peut encore le modifier.
resolution-continued = Trop de choses ont eu lieu depuis : ceci est résolu dans la situation actuelle.
replay-not-rolled = un jet n’est plus nécessaire
replay-now-hit = touche à présent
replay-now-miss = rate à présent
replay-now-passed = réussit à présent
replay-now-failed = échoue à présent
combat-round-shared = ⚔️ Round { $round } · ordre libre
combat-any-order = 🔀 Dès le prochain tour, les voisins d’un même camp agissent dans l’ordre de leur choix. Chacun appuie sur Suivant quand il a fini.
combat-fixed-order = ➡️ Dès le prochain tour, chacun agit dans l’ordre d’initiative.
button-any-order = Ordre libre
button-fixed-order = Ordre fixe
orders-title = 📜 Consignes
orders-none = Aucune n’est active : on vous demande toujours.
orders-no-sheet = Les consignes demandent une fiche. Créez-en une avec `/character new`.
hint-orders = Choisissez de nouveau une consigne pour la couper. La réponse nomme celles qui agissent.
menu-orders = Activer ou couper…
menu-keep-slots = Emplacements à garder…
order-keep-slots = { $count ->
    [0] Ne garder aucun emplacement
    [one] Garder 1 emplacement
    *[other] Garder { $count } emplacements
    }
order-saves = Lancer mes sauvegardes
order-saves-detail = concentration comprise
order-always = { $name }, toujours
order-when-turning = quand cela évite le coup
order-when-hit = quand on vous touche
order-when-hitting = quand vous touchez
order-when-critical = sur un coup critique
order-when-failing = à chaque sauvegarde ratée
order-when-conditions = vos monstres, contre les états
order-when-useful = dès qu’un jet s’y prête
order-rolled-saves = 📜 Consigne de { $name } : lancer mes sauvegardes
order-fired = 📜 { $what }, sur consigne de { $name }
order-taken-back = { $name } a repris { $what }
