//! Reports, the site, and checking the dice.
