#include "project/origins/rendered_object.h"

#include "model/text.h"
#include "project/layout.h"
#include "read/decode/object_type.h"
#include "read/syntax/documents.h"

namespace schedlint::project {
namespace {

/// Documents that lack `needle` are not parsed.
void visit_objects(const read::SourceTextPtr& text, std::string_view needle,
                   const std::function<void(const ObjectName&, const ObjectInText&)>& visit) {
  const auto visit_document = [&](const std::shared_ptr<const read::Tree>& tree) {
    read::for_each_object(tree->root, [&](const read::Value& object, read::ObjectType type) {
      const read::Value* metadata = object.find("metadata");
      if (metadata == nullptr) return;
      const std::string_view name =
          metadata->text_at(metadata->find("name") != nullptr ? "name" : "generateName");
      visit(
          {std::string(type.kind), std::string(metadata->text_at("namespace")), std::string(name)},
          {text, tree, &object});
    });
  };
  if (!has_text(text->text(), needle)) return;
  read::read_documents(text->text(), {.document = visit_document,

                                      .skips = [&](std::string_view document) {
                                        return !has_text(document, needle) ||
                                               is_bulky_definition(document);
                                      }});
}

}  // namespace

ObjectName name_from_id(const ObjectId& id) {
  return {std::string(id.kind()), std::string(id.ns()), std::string(id.name())};
}

std::vector<ObjectName> names_in(const read::SourceTextPtr& text) {
  std::vector<ObjectName> names;
  if (is_bulky_definition(text->text())) names.push_back({"CustomResourceDefinition"});
  visit_objects(text, "",
                [&](const ObjectName& name, const ObjectInText&) { names.push_back(name); });
  return names;
}

bool may_become(const ObjectName& written, const ObjectName& rendered) {
  return written.kind == rendered.kind &&
         (has_text(rendered.name, written.name) || has_text(written.name, "${"));
}

ObjectInText find_rendered(const std::vector<read::SourceTextPtr>& texts, const ObjectName& name) {
  ObjectInText found;
  for (const read::SourceTextPtr& text : texts) {
    visit_objects(text, name.name, [&](const ObjectName& one, const ObjectInText& object) {
      if (one.kind == name.kind && one.name == name.name &&
          (one.ns.empty() || name.ns.empty() || one.ns == name.ns))
        found = object;
    });
  }
  return found;
}

ObjectInText find_written(const read::SourceTextPtr& text, const ObjectName& name) {
  ObjectInText found;
  size_t longest = 0;
  visit_objects(text, name.kind, [&](const ObjectName& one, const ObjectInText& object) {
    if (!may_become(one, name) || one.name.size() < longest) return;
    longest = one.name.size();
    found = object;
  });
  return found;
}

}  // namespace schedlint::project
