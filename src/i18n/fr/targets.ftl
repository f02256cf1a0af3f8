## Amounts and targets

amount-ambiguous = `{ $typed }` peut se lire de deux façons. Écrivez un entier sans séparateur (`{ $whole }`), et les décimales avec un point.
amount-leftover = `{ $word }` n'a pas été compris : rien n'a changé. Une cible se met dans `who`, et un motif après un `#`.
amount-near-type = `{ $word }` n'est pas un type de dégâts. Vouliez-vous dire `{ $kind }` ? Un type à vous s'écrit entre crochets : `[{ $word }]`.
amount-not-one = Un montant est un seul nombre ou un seul jet, sans `;`, répétition ni `vs`.
amount-out-of = Donnez un seul nombre. PV actuels et maximum se règlent à part : `/hp maxhp amount:{ $max }`, puis `/hp set amount:{ $health }`.
amount-percent = Un montant s'exprime en points. Pour repartir à une part du maximum, utilisez `/hp init ratio:{ $typed }`.
amount-secret = Un changement de PV ne peut pas être secret : rien n'a été lancé. Lancez avec `/roll`, puis donnez le nombre.
amount-fraction = Un nombre à virgule doit être seul : il ne peut pas faire partie d'une formule.
amount-mixed-types = La part de chaque type n'est pas claire. Étiquetez chaque terme d'une somme, comme dans `1d8[tranchant]+2d6[feu]`.
amount-too-large = Un montant ne peut pas dépasser { $most }.
amount-negative-damage = Les dégâts ne peuvent pas être négatifs. Pour rendre des PV, utilisez `/hp heal`.
amount-negative-gain = Ce montant ne peut pas être négatif. Pour retirer des PV, utilisez `/hp damage`.

who-nobody = Cela ne désigne personne ici.
who-too-many = C'est trop : { $most } au plus à la fois.
who-unknown = Personne ici ne s'appelle `{ $typed }`.
who-ambiguous = `{ $typed }` en désigne plusieurs. Lequel ?
as-only-one = Ici, `as` n'accepte qu'une créature. Laquelle ?
unfit-slain = { $name } a succombé : ni soins ni repos n'y feront rien. Seuls `/hp init`, `/hp set` ou une annulation lui rendront la vie.
unfit-not-dying = { $name } n'est pas en train de mourir.
unfit-condition = { $name } n'a pas l'état { $condition }.
who-stranger = Ce membre n'a pas encore utilisé le bot ici. Choisissez-le ci-dessous.
who-only-one = `{ $option }` attend ici une seule créature.
who-ask = Qui le reçoit ?
who-none-here = Il n'y a encore personne à choisir ici.
offer-gone = Ce changement est celui d'un autre, ou a déjà été annulé.
offer-replaces = À la place de : { $change }
character-name-taken = Un autre personnage de ce joueur s'appelle { $name }.
character-too-many = Vous avez { $most } personnages ici, ce qui est le maximum.
denied-elsewhere = { $name } n'est pas joué dans ce salon : son MJ ne peut pas faire cela.
denied-server = Vous n'êtes MJ que de ce salon. Ajoutez `here:true`.
denied-back = Seul le MJ du combat, ou qui a passé ce tour, peut y revenir.
