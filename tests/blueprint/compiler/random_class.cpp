#include "blueprint/compiler/random_class.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "blueprint/compiler/random_values.hpp"
#include "support/script.hpp"

namespace magnetar::testing {
namespace {

using Strings = std::vector<std::string>;
using Types = std::vector<const RandomType*>;

struct Signature {
  Types params, results;
};

// Where a chain may lead without entering an unfinished loop or breaking one from outside.
struct Nesting {
  Strings loops;
  Strings siblings;
};

std::string declaration(const std::string& name, const RandomType& type) {
  return fmt::format(R"("{}": {{"type": "{}", "default": {}}})", name, type.name, type.initial);
}

class ClassWriter {
 public:
  ClassWriter(std::string name, std::uint64_t seed) : name_(std::move(name)), random_(seed) {}

  std::string write() {
    Strings variables{R"("peer": {"type": "entity"})"};
    for (const RandomType& type : random_types()) {
      for (std::size_t count = 1 + random_.below(2); count > 0; --count) {
        variables_[type.letter].push_back(fmt::format("{}{}", type.letter, count));
        variables.push_back(declaration(variables_[type.letter].back(), type));
      }
    }
    signatures_.resize(1 + random_.below(4));
    for (Signature& signature : signatures_) signature = {some_types(3), some_types(2)};

    for (const char* event : {"begin_play", "on_tick"}) {
      enter_scope(12);
      script_.on(event);
      chain({});
    }
    const std::string events = std::exchange(script_, {}).text();
    Strings functions;
    for (const Signature& signature : signatures_) functions.push_back(function(signature));
    return fmt::format("\"variables\": {{{}}},\n{},\n\"functions\": {{{}}}",
                       fmt::join(variables, ",\n"), events, fmt::join(functions, ",\n"));
  }

 private:
  Types some_types(std::size_t most) {
    Types types(random_.below(most + 1));
    for (const RandomType*& type : types) type = &random_.type();
    return types;
  }

  void enter_scope(std::size_t size) {
    random_.names = variables_;
    random_.wires.clear();
    tails_.clear();
    once_.clear();
    left_ = size;
  }

  std::string declare_own(const Types& types, const char* prefix) {
    Strings declared;
    for (const RandomType* type : types) {
      const std::string name = fmt::format("own_{}{}", prefix, declared.size());
      declared.push_back(declaration(name, *type));
      random_.names[type->letter].insert(random_.names[type->letter].end(), 3, name);
    }
    return fmt::format("{}", fmt::join(declared, ", "));
  }

  std::string function(const Signature& signature) {
    // Many are small enough to be inlined.
    enter_scope(random_.one_in(2) ? random_.below(3) : 8);
    current_ = &signature;
    const std::string params = declare_own(signature.params, "p");
    const std::string locals = declare_own(some_types(4), "l");
    Strings results;
    for (const RandomType* type : signature.results) {
      results.push_back(fmt::format(R"("r{}": "{}")", results.size(), type->name));
    }
    script_.on("entry");
    chain({});
    return fmt::format(R"("f{}": {{"params": {{{}}}, "returns": {{{}}}, "locals": {{{}}}, {}}})",
                       &signature - signatures_.data(), params, fmt::join(results, ", "), locals,
                       std::exchange(script_, {}).text());
  }

  std::string input(std::string_view pattern) {
    return random_.expand(pattern, static_cast<int>(random_.below(3)));
  }
  std::string value(const RandomType& type) { return input(std::string{'$', type.letter}); }

  std::string run(const std::string& type, const Script::Inputs& inputs = {}) {
    std::string id = fmt::format("node{}", ++count_);
    script_.run(id, type, inputs);
    return id;
  }
  void offer(char letter, const std::string& source) { random_.wires[letter].push_back(source); }

  void chain(Nesting nesting) {
    while (left_ > 0) {
      --left_;
      if (random_.one_in(3)) share_data();
      if (random_.one_in(4)) return control(std::move(nesting));
      nesting.siblings.push_back(statement());
      if (!nesting.loops.empty() && random_.one_in(3)) break;
    }
    end(nesting);
  }

  // A chain that takes only a part of what is left, and at least shows that it ran.
  void side_chain(const std::string& id, const std::string& exit, Nesting nesting) {
    const std::size_t kept = left_ - random_.below(left_ / 2 + 1);
    left_ -= kept;
    script_.from(id, exit);
    if (!random_.one_in(4)) nesting.siblings.push_back(statement());
    chain(std::move(nesting));
    left_ += kept;
  }

  void end(const Nesting& nesting) {
    const std::size_t choice = random_.below(16);
    if (choice < 2 && !nesting.loops.empty()) {
      script_.to(random_.pick(nesting.loops) + ".break");
    } else if (choice == 2 && !nesting.siblings.empty()) {
      script_.to(random_.pick(nesting.siblings));
    } else if (choice == 3 && !once_.empty()) {
      script_.to(random_.pick(once_) + ".reset");
    } else if (choice == 4 || choice == 5) {
      const std::string head = statement();
      side_chain(head, "then", {});
      tails_.push_back(head);
    } else if (choice < 10 && !tails_.empty()) {
      script_.to(random_.pick(tails_));
    } else if (current_ != nullptr && (nesting.loops.empty() || choice == 10)) {
      Script::Inputs results;
      for (const RandomType* type : current_->results) {
        results.emplace_back(fmt::format("r{}", results.size()), value(*type));
      }
      run("return", results);
    }
  }

  void share_data() {
    const RandomType& type = random_.type();
    if (random_.one_in(5)) {
      const std::string id = fmt::format("node{}", ++count_);
      script_.add(id, fmt::format("get:{}.{}1", name_, type.letter), {{"target", target()}});
      return offer(type.letter, id);
    }
    if (random_.one_in(6)) return share_choice(type.letter);
    const std::string pattern = random_.one_in(3)
                                    ? fmt::format("select($b, ${0}, ${0})", type.letter)
                                    : std::string{'$', type.letter};
    offer(type.letter, script_.source_of(random_.expand(pattern, 2)));
  }

  // A choice that many sides of other choices need, which the compiler makes a subroutine.
  void share_choice(char letter) {
    const std::string shared = script_.source_of(input("select($b, $i, $i)"));
    const std::string side =
        fmt::format("select($i * $i < {{{0}}} or $b, ${1}, ${1})", shared, letter);
    offer('i', shared);
    offer(letter,
          script_.source_of(random_.expand(
              fmt::format("select($b, {0}, select($b, {0}, select($b, {0}, {0})))", side), 0)));
  }

  std::string target() { return random_.one_in(2) ? "peer" : "self()"; }

  std::string loop() {
    switch (random_.below(4)) {
      case 0: return run("while_loop", {{"condition", input("$b and $i % 4 != 3")}});
      case 1: {
        std::string id = run("for_each", {{"array", input("$a")}});
        offer('i', id + ".element");
        offer('i', id + ".index");
        return id;
      }
      case 2: {
        std::string id = run("repeat_turns", {{"times", input("$i % 4")}});
        offer('i', id + ".turn");
        return id;
      }
      default:
        std::string id = run("for_loop", {{"first", input("$i % 2")},
                                          {"end", input("$i % 5")},
                                          {"step", input(random_.one_in(3) ? "$i" : "1")}});
        offer('i', id + ".index");
        return id;
    }
  }

  void control(Nesting nesting) {
    std::string id;
    Strings exits;
    const std::size_t choice = random_.below(12);
    if (choice < 4) {
      id = loop();
      Nesting inside{nesting.loops};
      inside.loops.push_back(id);
      side_chain(id, "body", std::move(inside));
      exits = {"completed"};
    } else if (choice < 6) {
      id = run("sequence");
      side_chain(id, "0", {nesting.loops});
      side_chain(id, "1", {nesting.loops});
      exits = {"2"};
    } else if (choice < 9) {
      id = run("branch", {{"condition", input("$b")}});
      exits = random_.one_in(2) ? Strings{"true", "false"} : Strings{"false", "true"};
    } else if (choice == 9) {
      id = run("by_sign", {{"number", input("$i")}});
      exits = {"zero", "negative", "positive"};
    } else if (choice == 10) {
      id = run("flip_flop");
      exits = {"b", "a"};
    } else {
      id = once_.emplace_back(run("do_once"));
      exits = {"then"};
    }
    nesting.siblings.push_back(id);
    // The other sides of a fork may meet again where its last one goes on.
    const std::string meeting = fmt::format("node{}", ++count_);
    script_.from(id, exits.back()).run(meeting, "print", {{"value", value(random_.type())}});
    for (std::size_t i = 0; i + 1 < exits.size(); ++i) {
      if (random_.one_in(2)) {
        side_chain(id, exits[i], nesting);
      } else {
        script_.from(id, exits[i]);
        statement();
        script_.to(meeting);
      }
    }
    script_.from(meeting, "then");
    chain(std::move(nesting));
  }

  std::string call() {
    const std::size_t next = current_ == nullptr ? 0 : current_ - signatures_.data() + 1;
    const std::size_t first = random_.one_in(8) ? 0 : next;
    if (first == signatures_.size()) return mutation();
    const std::size_t index = first + random_.below(signatures_.size() - first);
    Script::Inputs inputs;
    for (const RandomType* type : signatures_[index].params) {
      inputs.emplace_back(fmt::format("own_p{}", inputs.size()), value(*type));
    }
    const bool is_own = !random_.one_in(4);
    if (!is_own) inputs.emplace_back("target", target());
    std::string id = run(fmt::format("call:{}f{}", is_own ? "" : name_ + ".", index), inputs);
    for (std::size_t i = 0; const RandomType* type : signatures_[index].results) {
      offer(type->letter, fmt::format("{}.r{}", id, i++));
    }
    return id;
  }

  // Each is a node's type, and then its pins and their patterns.
  std::string run_one_of(const std::vector<Strings>& forms) {
    const Strings& form = random_.pick(forms);
    Script::Inputs inputs;
    for (std::size_t i = 1; i < form.size(); i += 2)
      inputs.emplace_back(form[i], input(form[i + 1]));
    return run(form[0], inputs);
  }

  std::string mutation() {
    return run_one_of({{"array_push", "array", "&a", "value", "$i"},
                       {"array_push", "array", "&g", "value", "$a"},
                       {"array_push", "array", "&w", "value", "$s"},
                       {"array_set", "array", "&a", "index", "#", "value", "$i"},
                       {"array_set", "array", "&g", "index", "#", "value", "$a"},
                       {"array_set", "array", "&w", "index", "#", "value", "$s"},
                       {"map_set", "map", "&m", "key", "$s", "value", "$i"},
                       {"map_set", "map", "&l", "key", "$i", "value", "$a"},
                       {"push_twice", "array", "&w", "value", "$s"},
                       {"bump_twice", "counter", "&i", "by", "$i"},
                       {"trade", "a", "&i", "b", "&i"},
                       {"exclaim", "text", "&s"},
                       {"set:Transform.position", "value", "$v"},
                       {"set:Tank.level", "value", "$i % 1000"},
                       {"set:Tank.medium", "value", "$i", "target", "peer"},
                       {"set:Tank.ratio", "value", "$f"},
                       {"set:Tank.readings", "value", "$a"},
                       {"set:Tank.parcel", "value", "$p"},
                       {"call:Tank.pour", "amount", "$i % 10"}});
  }

  // Adds one node whose exit is `then`.
  std::string statement() {
    const RandomType& type = random_.type();
    switch (random_.below(12)) {
      case 0:
      case 1:
      case 2: return run("print", {{"value", value(type)}});
      case 3:
      case 4: return mutation();
      case 5:
      case 6: return call();
      case 7:
        if (random_.one_in(2)) {
          std::string id = run("keep_digits", {{"number", input("$i")}});
          offer('i', id + ".tens");
          offer('s', id + ".sign");
          offer('b', id + ".any");
          return id;
        }
        return run(fmt::format("set:{}.{}1", name_, type.letter),
                   {{"value", value(type)}, {"target", target()}});
      default:
        const std::string name = random_.pick(random_.names[type.letter]);
        return run("set:" + name, {{"value", value(type)}});
    }
  }

  std::string name_;
  RandomValues random_;
  Script script_;
  std::map<char, Strings> variables_;
  std::vector<Signature> signatures_;
  const Signature* current_ = nullptr;
  Strings tails_;  // chains that anything may lead to
  Strings once_;
  std::size_t left_ = 0;
  std::size_t count_ = 0;
};

}  // namespace

std::string random_class(const std::string& name, std::uint64_t seed) {
  return ClassWriter(name, seed).write();
}

}  // namespace magnetar::testing
