## Cards: the words of rules that the spells of 2014 use

card-counters-up-to = un sort échoue jusqu’au niveau { $level }, et au-delà sur un test ({ $bonus }) contre 10 + son niveau
card-fact-metal-armor = la cible porte une armure de métal
card-form-own-hp = a les PV de la forme ; à 0, il reprend la sienne et subit le reste des dégâts
card-is-score = { $who } a { $value } ou moins en { $ability }
card-on-being-targeted = quand une attaque ou un effet nuisible sans zone le vise
card-pool = Affecte { $dice } PV de créatures, en commençant par celle qui en a le moins
card-against-rolled = contre ce jet
card-roll-at-a-foe = il vise un ennemi
card-roll-one-action = il prend une action
card-spell-of-edition = Tiré des règles de { $edition }, car le SRD de cette table ne l’a pas.
card-tag-slot-is-lost = Un sort qui échoue dépense quand même son emplacement

## What a spell of 2014 is for, where that of 2024 differs

gist-2014-spell-conjure-animals = Un de FP 2, deux de FP 1, quatre de FP 1⁄2, ou huit plus faibles.
gist-2014-spell-conjure-minor-elementals = Un de FP 2, deux de FP 1, quatre de FP 1⁄2, ou huit plus faibles.
gist-2014-spell-conjure-woodland-beings = Un de FP 2, deux de FP 1, quatre de FP 1⁄2, ou huit plus faibles.
gist-2014-spell-contagion = Trois JS ratés changent le poison en la maladie choisie, et trois réussites y mettent fin.
gist-2014-spell-counterspell = Arrête un sort pendant son incantation.
gist-2014-spell-darkvision = Une créature voit à 60 pieds dans le noir.
gist-2014-spell-daylight = Éclaire vivement une large zone. Ce n’est pas la lumière du soleil.
gist-2014-spell-flame-strike = Un emplacement supérieur ajoute du feu, ou du radiant si vous le choisissez.
gist-2014-spell-light = Un objet luit comme une torche : vif sur 20 pieds, faible sur 20 de plus. Un ennemi qui le tient a droit à un JS de Dex.
gist-2014-spell-mirror-image = Trois doubles détournent les attaques. Chacun disparaît une fois touché.
gist-2014-spell-sleep = Il n’y a pas de JS. La magie n’endort pas les elfes.
gist-2014-spell-tiny-hut = Un dôme sec et tiède pour dix, qui arrête ceux qui n’y étaient pas, et tous les sorts.
gist-2014-spell-true-strike = À votre prochain tour, votre première attaque contre la cible est avantagée.
