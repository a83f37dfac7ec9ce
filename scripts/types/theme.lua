---@meta

---`"#rrggbb"`, `"#rgb"`, or one of the terminal's own colours, such as `"red"` or `"bright-blue"`.
---@alias polydle.ThemeColor string

---What a theme script returns. Whatever it leaves out comes from `classic`.
---@class polydle.Theme
---@field style? "tiles"|"marks"|"spoken" Coloured tiles, marks that need no colour, or sentences.
---@field green? polydle.ThemeFace A letter in its place.
---@field yellow? polydle.ThemeFace A letter that belongs in another place.
---@field gray? polydle.ThemeFace A letter of which the answer has no further copy.
---@field untried? polydle.ThemeFace A key that has not been played.
---@field text? polydle.ThemeText
---@field tile? fun(tile: polydle.ThemeTile): polydle.ThemeTileLook|false|nil Changes the look of one tile.
---@field message? fun(message: polydle.ThemeMessage): string|false|nil Rewords one message.

---@class polydle.ThemeFace
---@field name? string What help and speech call this colour.
---@field fill? polydle.ThemeColor The tile.
---@field ink? polydle.ThemeColor The letter on it.
---@field square? string What stands for it in share text.
---@field brackets? string In the style `marks`, the two characters around a letter.
---@field sign? string In the style `marks`, the character on a key.

---@class polydle.ThemeText
---@field dim? polydle.ThemeColor Empty rows and asides.
---@field accent? polydle.ThemeColor Board numbers and commands.
---@field good? polydle.ThemeColor Solved boards and wins.
---@field bad? polydle.ThemeColor Refusals and losses.

---@class polydle.ThemeTile
---@field letter string As it is shown, in capitals.
---@field color "green"|"yellow"|"gray"
---@field board integer From 1.
---@field turn integer From 1.
---@field position integer Its place in the word, from 1.
---@field solved boolean Whether its row solved the board.

---@class polydle.ThemeTileLook
---@field fill? polydle.ThemeColor
---@field ink? polydle.ThemeColor
---@field letter? string What to show instead; no wider than the letter.

---@class polydle.ThemeMessage
---@field event "start"|"refused"|"solved"|"won"|"lost"
---@field text string What would be said.
---@field guesses integer How many have been made.
---@field guesses_left integer
---@field boards integer
---@field solved integer How many boards are solved.
