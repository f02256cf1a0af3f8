## Help

topic-dice = Dés
topic-odds = Probabilités
topic-hp = PV
topic-combat = Combat
topic-saved = Jets enregistrés
help-welcome =
    🎲 Lancez les dés :
    `/roll dice:2d6+3`
    `/roll dice:d20+5 avantage`
    Cela suffit. Le bot sait aussi
    suivre les PV et mener un combat.
help-data = Vos données : `/data export`, `/data forget`
help-dice =
    🎲 Contre un DD, avec un commentaire :
    `/roll dice:d20+5 dd 15 discrétion`
    Six fois, les trois meilleurs :
    `/roll dice:6x 4d6kh3`
    Des dégâts à subir d'un geste :
    `/roll dice:8d6 feu`
    Pour vous seul :
    `/roll dice:d20 secret`
    `avantage` `désavantage` : deux jets
    `critique` double les dés
    `3d6!` explose, `2d6ro1` relance
    `6d10t7` compte les succès
    Corriger modifie un jet après coup.
help-odds =
    📊 Tout jet a ses probabilités :
    `/odds dice:d20+7 avantage dd 16`
    Une attaque, ratés compris :
    `/odds dice:d20+7 ca 15; 1d8+4`
    Lequel vaut mieux ?
    `/odds dice:2d6 versus:1d12`
    Vos d20 sont maudits ? `/luck`
help-hp =
    ❤️ Fixez votre maximum, et jouez :
    `/hp maxhp amount:38`
    `/hp damage amount:7 feu`
    `/hp heal amount:2d4+2 # potion`
    `/undo` annule une erreur.
    Ajoutez `who` pour aider un ami.
    `/party` montre tout le monde.
    `/rest` est un repos long.
    Jets de mort : `/table rules:5e`
help-combat =
    ⚔️ Le MJ tape `/combat start`.
    Les joueurs appuient sur Rejoindre.
    Ajoutez des monstres (nom anglais) :
    `/combat add name:Ogre count:2`
    Ou les vôtres :
    `/combat add name:Voyou hp:9 ac:12`
    Puis Suivant à chaque tour.
    Agir choisit une action et une cible.
    Retour revient d'un tour.
    Seul le MJ voit leurs valeurs.
    `/combat end` pour finir.
help-saved =
    💾 Enregistrez un jet une fois :
    `/saved add name:Épée dice:d20+7; 1d8+4 tranchant`
    Puis utilisez son nom :
    `/roll dice:épée avantage`
    `/hp damage amount:épée critique`
    `/saved list` les montre tous.
topic-characters = Personnages
help-characters =
    🧙 Un nom et quelques gestes :
    `/character new name:Vex`
    Ou donnez un fichier D&D Beyond ou
    Foundry à `/character import`.
    La fiche connaît alors vos bonus :
    `/check what:discrétion dd 15`
    `/save what:dex dd 14`
    `/character edit what:ca 17`
    `/shortrest` dépense les dés de vie.
    Chaque salon retient qui vous jouez.
topic-attacks = Attaques
topic-spells = Sorts et effets
help-attacks =
    🗡️ À votre tour, utilisez le menu.
    Ou tapez une action et sa cible :
    `/attack action:+5 1d6 avantage ogre`
    Sans cible, un menu s'ouvre :
    `/attack action:+7 1d12+4 tranchant`
    Un coup au but s'applique aussitôt.
    Corriger rattrape un oubli.
    Tout le reste se fait par son nom :
    `/act what:dodge`
    En votre absence : `/orders`
    Le MJ demande des jets :
    `/request what:perception dd 15`
help-spells =
    ✨ Un sort dépense son emplacement
    et lance ses dés :
    `/cast spell:boule de feu who:monstres`
    `/cast spell:bénédiction who:groupe`
    « Annuler » rétablit tout.
    Les états connaissent leurs effets :
    `/condition add name:empoisonné`
    Ou donnez le vôtre :
    `/condition add name:abri effect:CA +2`
    Chaque jet nomme ceux qu'il applique.
    Une règle ? `/lookup name:bénédiction`
topic-encounters = Préparer une partie
topic-loot = Butin
help-encounters =
    🗺️ Est-ce trop dur pour le groupe ?
    `/encounter show monsters:troll, 2 ogres`
    Vous aurez les PX et un pronostic.
    Pour plus tard :
    `/encounter save name:Pont monsters:troll`
    `/encounter start monsters:Pont`
    Collez vos monstres et vos sorts :
    `/monster import`, `/spell import`
    Pour les anciennes règles :
    `/table edition:2014`
help-loot =
    💰 Mettez un trésor dans une bourse :
    `/loot add what:120 po, une clé`
    Partagez les pièces du groupe :
    `/loot split`
    Le bot rend la monnaie :
    `/loot add what:5 po who:me`
    `/loot spend what:5 pa who:me`
    `/loot show` a des boutons pour tout.
    Vos potions de soins sont dans
    le menu de votre tour.
