## A choice of rolls

words-for-or = ou
request-title-choice = 📣 { $name } demande un de ces jets
request-which = Lequel lancez-vous ?
request-too-many-choices = Une demande propose au plus { $most } jets au choix.
request-no-such-choice = `{ $typed }` n’est ni une compétence, ni une caractéristique, ni une sauvegarde. Un commentaire se met après `#`.
