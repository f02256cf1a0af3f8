## Rolls

roll-by = 🎲 { $name } : { $result }
roll-success = ✅ Réussite
roll-failure = ❌ Échec
roll-natural-twenty = 🌟 20 naturel !
roll-natural-one = 💀 1 naturel !
roll-critical-success = 🌟 Réussite critique !
roll-critical-failure = 💀 Échec critique !
roll-revealed = 👁️ { $name } révèle un jet secret :
roll-already-revealed = Ce jet a déjà été révélé.
roll-already-applied = Vous avez déjà appliqué ce jet. Si c'était le mauvais bouton, faites `/undo` puis appuyez de nouveau.

saved-added = `{ $formula }` est enregistré sous { $name }. Lancez-le avec `/roll dice:{ $name }`.
saved-replaced = Il remplace `{ $formula }`.
saved-removed = Jet supprimé : { $name }, qui valait `{ $formula }`.
saved-reserved = `{ $name }` a déjà un sens dans un jet et ne peut pas servir de nom. Commencez par un autre mot.
saved-full = Vous avez { $most } jets enregistrés ici, le maximum. Faites de la place avec `/saved remove`.
saved-heading = Vos jets enregistrés ({ $count }) :
saved-none = Vous n'avez aucun jet enregistré ici. Essayez `/saved add name:Épée dice:1d20+7; 1d8+4[tranchant]`.
saved-unknown = Vous n'avez aucun jet nommé `{ $typed }`. Voir `/saved list`.

## Odds and luck

odds-chance = Chances de réussite : { $chance }
odds-mean = Moyenne { $mean }
odds-usual = le plus souvent de { $low } à { $high }
odds-bounds = de { $min } à { $max }
odds-unbounded = à partir de { $min }, sans maximum
odds-estimate = ⚠️ Estimation par tirages, non exacte : les probabilités sont à ±{ $margin } point près.
odds-duel = 🟦 bat 🟧 { $first } · 🟧 bat 🟦 { $second } · égalité { $ties }
odds-rank = Un total de { $total } fait mieux que { $share } des jets.
odds-first-part = Le graphique montre la première formule.
odds-versus-one-part = Pour comparer, donnez une seule formule de chaque côté, sans `;`.
odds-alt = Diagramme de la probabilité de chaque total de { $formula }, qui va le plus souvent de { $low } à { $high }.

luck-heading = 🍀 { $name } a lancé { $count } d20 ici.
luck-none = 🍀 { $name } n'a encore lancé aucun d20 en public ici.
luck-average = Moyenne de { $mean }, contre { $fair } pour un dé équilibré.
luck-naturals = 20 naturels : { $twenties } · 1 naturels : { $ones } · attendus pour chacun : { $expected }
luck-too-few = C'est trop peu de jets pour en conclure quoi que ce soit. Revenez après { $least } jets.
luck-ordinary = Rien d'inhabituel : des dés équilibrés tombent souvent ainsi.
luck-high = Une chance inhabituelle : avec des dés équilibrés, un tel écart arrive moins d'une fois sur { $times }.
luck-low = Une malchance inhabituelle : avec des dés équilibrés, un tel écart arrive moins d'une fois sur { $times }.
luck-uneven = La moyenne est ordinaire, mais les faces sont très inégales : des dés équilibrés le font environ une fois sur 100.
luck-legend = 🟦 obtenus · 🟧 dés équilibrés
luck-alt = Diagramme de la fréquence de chaque face sur { $count } d20, de moyenne { $mean }, face aux 5 % d'un dé équilibré.
luck-one-member = La chance se compte pour un membre à la fois. Nommez-en ou mentionnez-en un.
roll-try = Essai n° { $tries }
strike-hit = 🎯 Touché
strike-critical = 🌟 Coup critique
strike-miss = 💨 Raté
strike-fumble = 💨 Raté, 1 naturel
saved-has-save = Un jet enregistré ne peut pas demander de jet de sauvegarde, mais une action le peut. Ajoutez-la, puis utilisez `/attack`.
button-add-action = Ajouter comme action
