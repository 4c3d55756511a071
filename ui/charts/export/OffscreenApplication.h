#pragma once

#include <memory>

class QApplication;

namespace rafter {

/// Lets a command draw charts while it lives. Never connects to a display.
class OffscreenApplication {
public:
    OffscreenApplication();
    ~OffscreenApplication();

private:
    int m_argumentCount = 1;
    std::unique_ptr<QApplication> m_application;
};

} // namespace rafter
