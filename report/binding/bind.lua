-- Binds the Markdown pages named in `pages` into one document. A link to one of them becomes a
-- link within the document, and a link to any other file becomes plain text.

-- The path from report/ of a target that is written relative to a page.
local function resolve(page, target)
  local path, count = page:match("^report/(.-)[^/]*$") .. target, 1
  while count > 0 do
    path, count = path:gsub("[^/.]+/%.%./", "", 1)
  end
  return path
end

local function anchor(path, fragment)
  local name = path:gsub("%.md$", ""):gsub("/", "-")
  return "page-" .. (fragment == "" and name or name .. "-" .. fragment)
end

local function rewrite_link(page, is_bound, link)
  if link.target:match("^%a+:") then
    return link
  end
  local file, fragment = link.target:match("^([^#]*)#?(.*)$")
  local path = resolve(page, file == "" and page:match("[^/]*$") or file)
  if not is_bound["report/" .. path] then
    return link.content
  end
  link.target = "#" .. anchor(path, fragment)
  return link
end

-- A picture that stands alone gets its description as a caption.
local function captioned(paragraph)
  local image = #paragraph.content == 1 and paragraph.content[1]
  if image and image.t == "Image" then
    image.title = "fig:"
    return pandoc.Para({image})
  end
end

local function read_page(page, is_bound)
  local file = assert(io.open(page))
  local blocks = pandoc.read(file:read("a"), "gfm").blocks
  file:close()
  return pandoc.walk_block(pandoc.Div(blocks), {
    Header = function(header)
      local fragment = header.level == 1 and "" or header.identifier
      header.identifier = anchor(page:gsub("^report/", ""), fragment)
      return header
    end,
    Image = function(image)
      image.src = resolve(page, image.src)
      return image
    end,
    Link = function(link) return rewrite_link(page, is_bound, link) end,
    Para = captioned,
  }).content
end

function Pandoc(book)
  local is_bound = {}
  for page in book.meta.pages:gmatch("%S+") do
    is_bound[page] = true
  end
  for page in book.meta.pages:gmatch("%S+") do
    book.blocks:extend(read_page(page, is_bound))
  end
  return book
end
