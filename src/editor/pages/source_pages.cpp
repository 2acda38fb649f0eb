#include "editor/pages/source_pages.hpp"

#include <QTimer>
#include <QVBoxLayout>

#include "core/files.hpp"
#include "core/text_encoding.hpp"
#include "editor/basics/text.hpp"
#include "editor/code/text/find_bar.hpp"
#include "editor/look/icons.hpp"
#include "editor/pages/code_view.hpp"
#include "editor/widgets/banner.hpp"

namespace magnetar::editor {
namespace {

constexpr std::uintmax_t largest_source = 4 << 20;

class ReadingPage : public Page {
 public:
  ReadingPage(Desk& desk, std::string file, Language language)
      : desk_(desk), file_(std::move(file)), view_(new CodeView(language)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(banner_);
    column->addWidget(view_);
    view_->setReadOnly(true);
    view_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFocusProxy(view_);
  }

  [[nodiscard]] QIcon picture() const override { return icon(Icon::code); }
  void come_forward() override { desk_.set_subject({}); }
  // It can be centred only once it has its size.
  void show_place(const Location& place) override {
    QTimer::singleShot(0, this, [this, at = place.position] { view_->go_to(at); });
  }
  bool begin_finding() override {
    view_->find_bar().begin(false);
    return true;
  }

 protected:
  Desk& desk_;
  std::string file_;
  Banner* banner_ = new Banner;
  CodeView* view_;
};

class SourcePage final : public ReadingPage {
 public:
  SourcePage(Desk& desk, const std::string& file) : ReadingPage(desk, file, language_of(file)) {
    read();
    desk.workspace.code_changed.listen(this, [this] { read(); });
  }

  [[nodiscard]] std::string key() const override { return file_; }
  [[nodiscard]] QString title() const override { return qt(file_).section('/', -1); }

 private:
  void read() {
    const auto text = read_source(desk_.workspace.target().root / file_);
    view_->show_text(text.value_or(""));
    text ? banner_->hide()
         : banner_->tell(Banner::Tone::notice, qt(file_ + " " + text.error() + "."));
    view_->setEnabled(text.has_value());
  }
};

class CppPage final : public ReadingPage {
 public:
  CppPage(Desk& desk, std::string file) : ReadingPage(desk, std::move(file), Language::cpp) {
    desk.workspace.analysed.listen(this, [this] {
      if (!isVisible() || !desk_.workspace.is_analysed()) return;
      const std::optional<std::string>& cpp = desk_.workspace.analysis().cpp;
      if (cpp) view_->show_text(*cpp);
      cpp ? banner_->hide()
          : banner_->tell(Banner::Tone::notice,
                          "The project has errors, so there is no new C++ to show.");
    });
  }

  [[nodiscard]] std::string key() const override { return cpp_page_key(file_); }
  [[nodiscard]] QString title() const override {
    return qt(file_).section('/', -1).section('.', 0, 0) + " as C++";
  }

 protected:
  void showEvent(QShowEvent* /*event*/) override { desk_.workspace.want_cpp_of(file_); }
  void hideEvent(QHideEvent* /*event*/) override { desk_.workspace.forgo_cpp_of(file_); }
};

}  // namespace

std::expected<std::string, std::string> read_source(const std::filesystem::path& path) {
  std::error_code error;
  if (file_size(path, error) > largest_source && !error)
    return std::unexpected("is too large to show here");
  const auto bytes = read_bytes(path);
  auto text = bytes.and_then(decode_text);
  if (bytes && (text ? *text : *bytes).contains('\0'))
    return std::unexpected("is not text, so it is not shown");
  return text;
}

Page* make_source_page(Desk& desk, const std::string& file) { return new SourcePage(desk, file); }
Page* make_cpp_page(Desk& desk, const std::string& file) { return new CppPage(desk, file); }

}  // namespace magnetar::editor
