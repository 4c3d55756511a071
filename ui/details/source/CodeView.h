#pragma once

#include "model/analysis/source/SourceText.h"

#include <QPlainTextEdit>

#include <map>

namespace rafter {

class SyntaxColours;

/// Source text with syntax colours, and a margin with each line's number and heat.
class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    struct Heat {
        double pct = 0; ///< Of the kernel's samples.
        QString tooltip;
    };

    explicit CodeView(QWidget* parent = nullptr);

    void setSource(const SourceText& text);
    void setHeat(std::map<std::uint32_t, Heat> heatByLine);

    /// Lines count from 1.
    std::uint32_t currentLine() const;
    void showLine(std::uint32_t line);

signals:
    /// By the user, and not by showLine().
    void lineChosen(std::uint32_t line);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void placeMargin();
    void paintMargin();
    void markCurrentLine();

    QWidget* m_margin;
    SyntaxColours* m_colours;
    std::map<std::uint32_t, Heat> m_heat;
    bool m_movingCursor = false;
};

} // namespace rafter
