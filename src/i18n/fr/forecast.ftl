## The forecast

command-combat-forecast = Voir en privé comment le combat peut tourner
button-forecast = Pronostic
forecast-range = { $low } à { $high } %
forecast-alike = { $value } %
forecast-win = 🏆 Victoire : { $share }
forecast-drop = 🩸 Quelqu’un tombe : { $share }
forecast-death = 💀 Quelqu’un meurt : { $share }
forecast-rounds = ⏱️ Rounds : { $rounds }
forecast-rounds-left = ⏱️ Rounds restants : { $rounds }
forecast-at-risk = 🎯 { $name } tombe le plus : { $share }
forecast-worst = 💥 { $action } ({ $by }) fait tomber { $name } : { $share }
forecast-cut-off = ⏳ Arrêtés après { $rounds } rounds, sans victoire : { $fights } des combats
forecast-no-sheet = ⚠️ Non joués, faute de fiche ou de CA : { $names }
forecast-no-spells = ⚠️ Aucun sort à lancer avec ses emplacements : { $names }. Ajoutez-en avec `/character edit`.
forecast-no-party = Un pronostic demande un personnage avec une fiche et une CA. Les joueurs en créent un avec `/character new`.
forecast-no-foes = Un pronostic demande un adversaire avec un profil.
forecast-assumed = Hypothèses : tous sont à portée, et une zone touche jusqu’aux deux tiers d’un camp. Personne n’est surpris, ne se cache, ne fuit ni ne boit de potion.
forecast-left-out = Omis, en tout ou en partie : { $list }
forecast-bars = Sur { $fights } combats : { $bars }
forecast-spread = Ennemis dispersés, groupe prodigue
forecast-thrifty = Ennemis dispersés, groupe économe
forecast-focus = Ennemis concentrés, groupe prodigue
forecast-ruthless = Ennemis sans pitié, groupe économe
forecast-legend = 🟦 gagné · ⬜ gagné après une chute · 🟧 perdu
forecast-alt = Une barre par tactique. Victoire : { $share }.
forecast-which = `{ $typed }` désigne plusieurs monstres : { $names }
