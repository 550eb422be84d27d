-- Drives `das lsp` through Neovim's own client. Arguments: a file to make, and the binary.

---@type string, string
local path, das = arg[1], arg[2]

vim.fn.writefile({
  '[White "Ёлкин"]',
  '[Black "Палкин"]',
  '',
  '1. e4 {😀} d5 2. ed5',
  '(2. e5',
  'c5) Qxd5 *',
  '',
  '[FEN "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"]',
  '[Stipulation "#2"]',
  '',
  '1. Ra5 *',
}, path)

-- As the manual has it.
vim.filetype.add({ extension = { pgn = 'pgn' } })
vim.lsp.config('das', { cmd = { das, 'lsp' }, filetypes = { 'pgn' } })
vim.lsp.enable('das')
vim.cmd.edit(path)

---@param expected string
local function await_codes(expected)
  local codes = ''
  local has_come = vim.wait(30000, function()
    ---@type string[]
    local all = vim.tbl_map(function(it) return it.code end, vim.diagnostic.get(0))
    table.sort(all)
    codes = table.concat(all, ' ')
    return codes == expected
  end, 10)
  assert(has_come, ('expected `%s`, and got `%s`'):format(expected, codes))
end

---@param method string
---@param line? integer
---@param character? integer
---@return any
local function ask(method, line, character)
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(),
    position = line and { line = line, character = character },
  }
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, 30000)))
  return assert(answer and answer.result, method)
end

await_codes('capture-mark wrong-key')
local mark = vim.diagnostic.get(0, { lnum = 3 })[1]
assert(vim.fn.getline(4):sub(mark.col + 1, mark.end_col) == 'ed5', 'the place after an emoji')

vim.api.nvim_win_set_cursor(0, { 4, mark.col })
vim.lsp.buf.code_action({ apply = true })
await_codes('wrong-key')
assert(vim.fn.getline(4) == '1. e4 {😀} d5 2. exd5', 'the quick fix')

vim.api.nvim_buf_set_text(0, 10, 5, 10, 6, { '6' })
await_codes('')

assert(ask('hover', 3, 3).contents.value:find('4P3', 1, true), 'the board on hover')
assert(#ask('completion', 3, 3) == 20, 'the legal moves')
assert(ask('documentSymbol')[1].name == '1. Ёлкин – Палкин', 'the outline')
assert(#ask('foldingRange') == 3, 'two records and a variation fold')
vim.cmd.redraw()
assert(
  vim.wait(30000, function()
    local token = (vim.lsp.semantic_tokens.get_at_pos(0, 3, mark.col) or {})[1]
    return token ~= nil and token.type == 'function' and token.start_col == mark.col
  end, 10),
  'the semantic token of a move'
)

vim.lsp.buf.format({ timeout_ms = 30000 })
assert(vim.fn.getline(1) == '[Event "?"]', 'the formatting')
assert(vim.fn.getline(9) == '1. e4 {😀} 1... d5 2. exd5 (2. e5 c5) 2... Qxd5 *', vim.fn.getline(9))
print('all features work')
