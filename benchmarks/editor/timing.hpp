#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "editor/shell/main_window.hpp"

namespace magnetar::measure {

using Times = std::vector<double>;

double milliseconds(const std::function<void()>& work);
double share_of(Times times, double share);
Times repeated(int count, const std::function<void(int turn)>& work);
// As a member of a JSON object.
void report(std::string_view name, double figure);

void await(const std::function<bool()>& holds);
// Until the display has it.
void show_now();
void await_analysis(editor::MainWindow& window);

}  // namespace magnetar::measure
