---@meta
-- What polydle gives to bots, daily scripts and score scripts, for lua-language-server.
-- Put `---@type polydle.Bot` above a script's `return`, and its hook's argument gets a type.

---What every script has.
---@class polydle.Library
---@field params table<string, any> A bot's `--param` values: numbers, booleans or strings.
---@field data string? The contents of a bot's `--data` file.
polydle = {}

---The BLAKE3 hash of a text, as 64 hex digits.
---@param text string
---@return string
function polydle.blake3(text) end

---BLAKE3 in derive-key mode, as 64 hex digits. Each context gives unrelated hashes.
---@param context string
---@param text string
---@return string
function polydle.derive(context, text) end

---What a bot's file returns.
---@class polydle.Bot
---@field guess fun(game: polydle.Game): string? Returns the word to play.
---@field setup? fun(rules: polydle.Rules, game: polydle.Game): any Runs once, for `game.setup`.

---All that a player can see at one turn.
---@class polydle.Game
---@field turn integer The guess about to be made, from 1. Prefilled guesses count.
---@field guesses_left integer How many guesses remain, this one included.
---@field rules polydle.Rules
---@field history string[] The words guessed so far.
---@field boards polydle.Board[] Every board, in order.
---@field open polydle.Board[] The boards that are neither solved nor hidden.
---@field candidates polydle.WordSet The words that could solve one open board or another.
---@field answers polydle.WordSet The whole answer list.
---@field accepted polydle.WordSet Every word that the list accepts as a guess.
---@field setup any What the `setup` hook returned. It is read-only.
local Game = {}

---Whether the list accepts the word and the difficulty allows it now.
---@param word string
---@return boolean
function Game:legal(word) end

---A word's tiles. A tile can be several bytes, or several letters.
---@param word string
---@return string[]
function Game:tiles(word) end

---The colours that a guess would get from an answer, such as ".GGY.".
---@param guess string
---@param answer string
---@return string
function Game:colors(guess, answer) end

---The best legal guesses over the open boards, best first. Ties fall in list order.
---@param options? polydle.RankOptions
---@return polydle.Ranked[]
function Game:rank(options) end

---The engine's own move. Only a position from `after` can have none.
---@param choice? polydle.BestOptions
---@return string?
function Game:best(choice) end

---What a guess is worth, with the best play after it. Nil if it cannot be played.
---@param word string
---@return number? expected The guesses still to come, this one included.
---@return number? win The chance of winning in the guesses left.
---@return boolean? exact Whether both are proven.
function Game:evaluate(word) end

---The position if a guess were to get these colours. Nothing is played.
---@param guess string
---@param colors string|string[] The colours on each open board, in the order of `game.open`.
---@return polydle.Game
function Game:after(guess, colors) end

---@class polydle.BestOptions
---@field objective? "guesses"|"score" What to make as small as possible; "guesses" if left out.

---@class polydle.RankOptions
---@field by? "bits"|"left"|"largest"|"groups" The measure to rank by; "bits" if left out.
---@field pool? polydle.WordSet|string[] The guesses to consider; all accepted words if left out.
---@field top? number How many to return, or `math.huge` for all; 10 if left out.

---A guess, with its measures summed over the open boards.
---@class polydle.Ranked
---@field word string
---@field bits number The information that its colours are expected to give. More is better.
---@field left number The candidates expected to remain. Fewer is better.
---@field largest integer The candidates that remain at worst. Fewer is better.
---@field groups integer The different colourings that it can get. More is better.
---@field solves number Its chance of solving a board, from 0 to 1.

---@class polydle.Board
---@field number integer Its place in `game.boards`.
---@field solved boolean
---@field hidden boolean Whether a sequence has yet to reach it. A hidden board has no rows.
---@field rows polydle.Row[] Each guess, up to the one that solved it.
---@field candidates polydle.WordSet The answers that fit its rows.

---@class polydle.Row
---@field word string
---@field colors string G for green, Y for yellow and . for gray.

---Words in list order. `#set`, `set[i]` and `ipairs(set)` work; it cannot be changed.
---@class polydle.WordSet
---@field [integer] string
---@operator len: integer
local WordSet = {}

---@param word string
---@return boolean
function WordSet:contains(word) end

---The words that would give a guess these colours.
---@param guess string
---@param colors string
---@return polydle.WordSet
function WordSet:filter(guess, colors) end

---For each colouring that a guess can get, how many words give it.
---@param guess string
---@return table<string, integer>
function WordSet:split(guess) end

---For each colouring that a guess can get, the words that give it.
---@param guess string
---@return table<string, polydle.WordSet>
function WordSet:groups(guess) end

---The best legal guesses if these were one board's candidates, best first.
---@param options? polydle.RankOptions
---@return polydle.Ranked[]
function WordSet:rank(options) end

---A word's count in `--weights`: 1 without the flag, and 0 if the set lacks the word.
---@param word? string Leave it out for the sum over the set.
---@return number
function WordSet:weight(word) end

---The information that a guess is expected to give, in bits.
---@param guess string
---@return number
function WordSet:entropy(guess) end

---A ruleset. Joined to a string, it stands for its name.
---@class polydle.Rules
---@field name string
---@field description nil Replays do not carry it, so scripts never see it.
---@field words string The word list's name.
---@field length integer The tiles in a word.
---@field boards integer
---@field guesses integer Prefilled ones included.
---@field difficulty "normal"|"hard"|"ultra"
---@field sequence boolean
---@field prefilled integer
---@field adversary boolean
---@field feedback string? The feedback script's name; nil for Wordle's colours.

---What a feedback script returns.
---@class polydle.FeedbackScript
---@field compare? fun(guess: string, answer: string): "Y"|"." Colours a tile that is not the answer's.
---@field show? fun(colors: string): string What the player is told of a row that does not win.
---@field pegs? boolean Whether the marks are drawn beside the word.
---@field names? table<"G"|"Y"|".", string> What each mark means, in a few words.
---@field help? string A paragraph that teaches the rule.

---What a daily script returns.
---@class polydle.DailyScript
---@field daily fun(day: polydle.Day): string, integer? Returns a seed, and a deal unless it is 0.

---@class polydle.Day
---@field date string Such as "2026-12-25".
---@field number integer Days since 1970-01-01.
---@field game integer Which game of the day's series, from 1.
---@field rules polydle.Rules
---@field league string Empty outside a league.

---What a score script returns.
---@class polydle.ScoreScript
---@field score fun(replay: polydle.Replay): number
---@field better? "high"|"low" Which scores win; "low" if left out.

---A verified game, or one that another site's share claims.
---@class polydle.Replay
---@field rules polydle.Rules
---@field outcome "won"|"lost"|"gave-up"|"forfeit"|"unfinished"
---@field guesses integer How many were made, prefilled ones included.
---@field solved_at (integer|false)[] The turn that solved each board.
---@field score integer The standard score.
---@field seconds number? The play time, if the replay has one.
---@field hints integer
