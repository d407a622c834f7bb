#include "support/source.h"

static void index_lines(Memory *memory, Source *source) {
  if (source->line_starts.count) return;
  LIST_PUSH(list_grow_heap, memory, source->line_starts, str_starts_with(source->text, "\xEF\xBB\xBF") ? 3 : 0);
  const char *text = source->text.data;
  for (uint32_t at = 0; at < source->text.size; at++)
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
      LIST_PUSH(list_grow_heap, memory, source->line_starts, at + 1);
}

LineColumn source_locate(Memory *memory, Source *source, uint32_t offset) {
  index_lines(memory, source);
  const uint32_t *starts = source->line_starts.items;
  uint32_t low = 0, high = source->line_starts.count;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    if (starts[middle] <= offset) low = middle;
    else high = middle;
  }
  return (LineColumn){low + 1, MAX(offset, starts[low]) - starts[low] + 1};
}

Str source_line(Memory *memory, Source *source, uint32_t line) {
  index_lines(memory, source);
  if (line == 0 || line > source->line_starts.count) return str("");
  const char *start = source->text.data + source->line_starts.items[line - 1], *end = start;
  while (end < source->text.data + source->text.size && *end != '\n' && *end != '\r') end++;
  return str_between(start, end);
}
