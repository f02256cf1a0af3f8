## Cards, and names that come from data

# The quoted code is this file's language, and picks the name to show.
name-translated = { "fr" ->
    [fr] { $french }
   *[other] { $english }
}
command-lookup = Consulter un sort, une aptitude, un état, une arme ou un monstre
option-lookup = Son nom, en français ou en anglais
button-about = Détails
button-share = Partager
button-more-card = Suite
menu-card-part = En savoir plus sur…
