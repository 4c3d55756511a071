#pragma once

#include <QWidget>

namespace rafter {

class RunLoader;

/// What the loader is reading, how far it is, and a button to cancel. Hidden while it is idle.
QWidget* loadIndicator(RunLoader* loader);

} // namespace rafter
