## Encounters, and the end of a fight

words-list-and = et, avec
words-list-group = groupe, groupé, groupés, groupée, groupées
words-list-hidden = caché, cachés, cachée, cachées
words-list-lair = antre, repaire
words-list-filler = de, en, dans, son, leur, le, la, les
words-list-one = un, une
words-list-pair = paire
words-list-dozen = douzaine
words-list-numbers = un, deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze, treize, quatorze, quinze, seize, dix-sept, dix-huit, dix-neuf, vingt
encounter-empty = Nommez des monstres, par exemple `troll, 2 ogres`.
encounter-no-name = « { $typed } » ne nomme aucun monstre. Écrivez le nom à côté du nombre, comme `2 ogres`.
encounter-none-of = Dans « { $typed } », le nombre doit valoir au moins 1.
encounter-dice-count = « { $typed } » a des dés pour nombre. Lancez-les d’abord, puis écrivez le résultat.
encounter-too-many-kinds = Une rencontre compte au plus { $most } sortes de monstres.
