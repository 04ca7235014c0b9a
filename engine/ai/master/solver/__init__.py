"""The last two tricks of a hand one on one, solved as a game of their own.

`subgame` says what is known when the second trick starts, and `game` lays out what can follow.
`solution` runs `cfr` on that and gives a `plan`, by which `policy` plays.
"""
