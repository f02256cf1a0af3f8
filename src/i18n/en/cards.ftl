## Cards, and names that come from data

# The quoted code is this file's language, and picks the name to show.
name-translated = { "en" ->
    [fr] { $french }
   *[other] { $english }
}
command-lookup = Look up a spell, a feature, a condition, a weapon or a monster
option-lookup = Its name, in English or French
button-about = About
button-share = Share
button-more-card = More
menu-card-part = Read about…
