## The forecast

command-combat-forecast = See privately how the fight may go from here
button-forecast = Forecast
forecast-range = { $low }–{ $high }%
forecast-alike = { $value }%
forecast-win = 🏆 The party wins: { $share }
forecast-drop = 🩸 Someone drops: { $share }
forecast-death = 💀 Someone dies: { $share }
forecast-rounds = ⏱️ Rounds: { $rounds }
forecast-rounds-left = ⏱️ Rounds to go: { $rounds }
forecast-at-risk = 🎯 { $name } drops most: { $share }
forecast-worst = 💥 { $action } ({ $by }) drops { $name }: { $share }
forecast-cut-off = ⏳ Cut off after { $rounds } rounds, and not won: { $fights } of the fights
forecast-no-sheet = ⚠️ Not played, with no sheet or no AC: { $names }
forecast-no-spells = ⚠️ No spell to cast with their slots: { $names }. Add some with `/character edit`.
forecast-no-party = A forecast needs a character with a sheet and an AC. Players make one with `/character new`.
forecast-no-foes = A forecast needs a foe with a stat block.
forecast-assumed = Assumed: all are in reach, and an area catches up to two thirds of a side. Nobody is surprised, hides, flees or drinks a potion.
forecast-left-out = Left out, in whole or part: { $list }
forecast-bars = From { $fights } fights: { $bars }
forecast-spread = Foes spread, party spends
forecast-thrifty = Foes spread, party saves
forecast-focus = Foes focus, party spends
forecast-ruthless = Foes kill, party saves
forecast-legend = 🟦 won · ⬜ won after a drop · 🟧 lost
forecast-alt = A bar for each of the tactics. The party wins: { $share }.
forecast-which = `{ $typed }` fits several monsters: { $names }
