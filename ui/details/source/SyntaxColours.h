#pragma once

#include <QSyntaxHighlighter>

namespace rafter {

/// Colours the comments, strings, numbers and keywords of CUDA C++ and Python.
class SyntaxColours : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    /// Chooses the language for the text that is set next.
    void setFileName(const QString& name) {
        m_python = name.endsWith(".py") || name.endsWith(".jl");
    }

protected:
    void highlightBlock(const QString& text) override;

private:
    bool m_python = false;
};

} // namespace rafter
