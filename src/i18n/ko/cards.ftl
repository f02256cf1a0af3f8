## Cards, and names that come from data

# The quoted code is this file's language, and picks the name to show.
name-translated = { "ko" ->
    [fr] { $french }
   *[other] { $english }
}
