#pragma once

class QWidget;

namespace rafter {

class ViewState;

/// A button for each part of the filter that has no control of its own: the rank, the stretch of
/// time and the hidden kernels. A click removes that part.
QWidget* filterChips(ViewState* state);

} // namespace rafter
