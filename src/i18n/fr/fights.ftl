## Fights

combat-gathering = ⚔️ Lancez l'initiative !
combat-round = ⚔️ Round { $round } · Tour : { $name }
combat-joined = 🎲 { $name } : initiative { $initiative }
combat-added = ⚔️ Ajouté, initiative { $initiative }
combat-removed = 👋 Sortie du combat : { $names }
combat-ended = 🏁 Le combat est terminé{ $rounds ->
        [0] {""}
        [one] , après un round
       *[other] , après { $rounds } rounds
    }.
combat-none = Il n'y a pas de combat dans ce salon.
combat-over = Ce combat est terminé.
combat-already = Un combat est déjà en cours dans ce salon. Affichez-le avec `/combat show`, ou terminez-le avec `/combat end`.
combat-already-in = { $name } est déjà dans ce combat. `/combat move` change une initiative.
combat-not-in = { $name } n'est pas dans ce combat.
combat-nobody = Personne ne peut jouer dans ce combat. Appuyez sur Rejoindre, ou utilisez `/combat add`.
combat-full = Un combat compte au plus { $most } combattants.
combat-no-monsters = Ce combat n'a pas de monstres.
combat-no-hp = Un monstre doit avoir plus de 0 PV.
combat-reserved-name = `{ $name }` a déjà un sens dans `who`. Choisissez un autre nom.
hint-combat = Les joueurs appuient sur Rejoindre. Le MJ utilise `/combat add`, puis Suivant.
hint-monsters = Personne d'autre ne voit ces nombres.
hint-blank-monster = Avec `hp`, il n'a pas de profil. Pour le garder, annulez et ajoutez `like:{ $name }`.
hint-turn-moved = Ce bouton valait pour un autre tour. Voici le tour en cours.
condition-removed = fin de l'état { $condition }
condition-too-many = { $name } a { $most } états, le maximum.
combat-round-gm = ⚔️ Round { $round } · Tour : MJ
combat-moved = ↕️ { $names } : initiative { $initiative }
combat-revealed = 👁️ Apparition : { $names }
combat-not-hidden = Aucun d'eux n'est caché.
combat-hidden-turn = La table ne sait pas à qui est ce tour.
combat-gm-joins = Vous menez la partie et n'avez pas de personnage. Ajoutez des monstres avec `/combat add`, ou jouez aussi avec `/combat join`.
combat-no-turn-before = Il n'y a pas de tour précédent. `/combat goto` donne le tour à qui vous voulez.
combat-turn-taken-back = ↩️ { $name } revient d'un tour
hint-hidden = Caché jusqu'à ce qu'il agisse, ou jusqu'à `/combat reveal`.
monster-not-found = Aucun monstre ne s'appelle `{ $typed }` (ceux du SRD ont leur nom anglais). Pour en inventer un, donnez aussi `hp`.
monster-which = `{ $typed }` désigne plusieurs monstres. Lequel ?
combat-too-many-of-player = Un joueur peut amener jusqu'à { $most } créatures dans un combat. Son MJ peut en ajouter.
combat-too-many-of-member = Un membre peut mener jusqu'à { $most } combats par serveur. Finissez-en un d'abord.
combat-too-many = Ce serveur a { $most } combats en cours, le maximum. Un MJ peut en finir un.
combat-oldest = Le plus ancien est dans { $channel }, au round { $round }.
button-end-oldest = Finir le plus ancien
combat-ended-elsewhere = 🏁 Le combat de { $channel } est terminé. Là-bas, `/undo` le rétablit.
marker-bad-action = Un repère a jusqu'à { $most } sauvegardes ou dégâts, séparés par `;`, comme `Racines for dd 13 entravé 1 round; Rochers 2d6`.
