-- No colour: brackets, signs and letter case say everything.
-- Pipes and terminals without colour are drawn this way.

---@type polydle.Theme
return {
  style = "marks",

  green = { name = "bracketed" },
  yellow = { name = "in parentheses" },
  gray = { name = "bare" },
}
