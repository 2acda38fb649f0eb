// The shells' scripts only ask the hidden command `complete`, which reads the parser's own tables.
// So they never go out of date, and a program that embeds the command line can use them too.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <map>
#include <memory>
#include <ranges>

#include "apps/cli/subcommands.hpp"
#include "core/terminal.hpp"

namespace magnetar::cli {
namespace {

// With no answer, each completes a file's name.
constexpr std::string_view bash_script = R"(_magnetar() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  COMPREPLY=("${COMPREPLY[@]%%$'\t'*}")
}
complete -o default -F _magnetar magnetar
)";

constexpr std::string_view zsh_script = R"zsh(#compdef magnetar
_magnetar() {
  local -a found=(${(f)"$(${(Q)~words[1]} complete -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  found=(${found/$'\t'/:})
  _describe magnetar found || _files
}
if [[ $funcstack[1] == _magnetar ]]; then _magnetar; else compdef _magnetar magnetar; fi
)zsh";

constexpr std::string_view fish_script = R"(function __magnetar_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -g __magnetar_found ($words[1] complete -- $words[2..] "$word" 2>/dev/null)
    set -q __magnetar_found[1]
end
complete -c magnetar -f -n __magnetar_complete -a '$__magnetar_found'
)";

// Words, each with its meaning.
using Offers = std::map<std::string, std::string>;

bool is_listed(const auto* part) { return !part->get_group().empty(); }

// The parser describes a check for membership as "{a,b}".
Offers choices_of(const CLI::Option& option, const std::string& prefix = "") {
  const std::string type = option.get_type_name();
  const std::size_t open = type.find('{');
  Offers offers;
  if (open == std::string::npos) return offers;
  for (const auto choice :
       type.substr(open + 1, type.find('}') - open - 1) | std::views::split(','))
    offers[prefix + std::string(std::string_view(choice))];
  return offers;
}

Offers flags_of(const CLI::App& command) {
  Offers offers;
  for (const CLI::Option* option : command.get_options(is_listed<CLI::Option>)) {
    for (const std::string& name : option->get_lnames())
      offers["--" + name] = option->get_description();
  }
  return offers;
}

const CLI::Option* taking_value(const CLI::App& command, const std::string& flag) {
  const CLI::Option* option = flag.starts_with("--") ? command.get_option_no_throw(flag) : nullptr;
  return option != nullptr && option->get_items_expected_min() > 0 ? option : nullptr;
}

Offers offers_within(const CLI::App& command, std::span<const std::string> before,
                     const std::string& word) {
  if (const CLI::Option* option = taking_value(command, before.back())) return choices_of(*option);
  if (const std::size_t sign = word.find('='); sign != std::string::npos) {
    const CLI::Option* option = taking_value(command, word.substr(0, sign));
    return option != nullptr ? choices_of(*option, word.substr(0, sign + 1)) : Offers();
  }
  if (word.starts_with('-')) return flags_of(command);
  const auto operands = command.get_options(&CLI::Option::get_positional);
  return before.size() == 1 && !operands.empty() ? choices_of(*operands[0]) : Offers();
}

Offers offers_after(const CLI::App& app, std::span<const std::string> before,
                    const std::string& word) {
  if (before.empty() && word.starts_with('-')) return flags_of(app);
  Offers offers;
  if (std::ranges::contains(before, "--")) return offers;
  for (const CLI::App* command : app.get_subcommands(is_listed<CLI::App>)) {
    if (before.empty()) {
      offers[command->get_name()] = command->get_description();
    } else if (command->get_name() == before[0]) {
      return offers_within(*command, before, word);
    }
  }
  return offers;
}

}  // namespace

void add_completion_command(Subcommands& commands) {
  const auto shell = std::make_shared<std::string>();
  CLI::App& command = commands.add("completion", "Print a script that completes in a shell", [=] {
    terminal::print(*shell == "bash" ? bash_script : *shell == "zsh" ? zsh_script : fish_script);
    return play::success;
  });
  command.add_option("SHELL", *shell)
      ->check(CLI::IsMember({"bash", "zsh", "fish"}))
      ->type_name("")
      ->required();
  command.footer("Example, for ~/.bashrc: eval \"$(magnetar completion bash)\"");
}

void complete(const CLI::App& app, std::vector<std::string> words) {
  // Bash makes a word of the sign in --flag=value.
  const std::string word = words.empty() || words.back() == "=" ? "" : words.back();
  if (!words.empty()) words.pop_back();
  std::erase(words, "=");
  for (const auto& [offer, meaning] : offers_after(app, words, word)) {
    if (!offer.starts_with(word)) continue;
    const std::string_view gist = std::string_view(meaning).substr(0, meaning.find(". "));
    terminal::print_line(gist.empty() ? offer : fmt::format("{}\t{}", offer, gist));
  }
}

}  // namespace magnetar::cli
