-- For screen readers: a short sentence for each board, and no grids.

---@type polydle.Theme
return {
  style = "spoken",
}
