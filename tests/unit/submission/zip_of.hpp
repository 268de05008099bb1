#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <string>
#include <vector>

namespace kb {

struct Member {
  std::string name;
  std::string content;
  mode_t mode = S_IFREG | 0644;
};

inline std::string zip_of(const std::vector<Member>& members) {
  std::string bytes(1 << 16, '\0');
  size_t used = 0;
  archive* writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const auto& [name, content, mode] : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_mode(entry, mode);
    archive_entry_set_size(entry, std::ssize(content));
    if (S_ISLNK(mode)) archive_entry_set_symlink(entry, "__init__.py");
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

}  // namespace kb
