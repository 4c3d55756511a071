#pragma once

#include <QLabel>

namespace rafter {

/// The style sheet colours a widget by its tone: "muted", "bad", "warning" and so on.
void setTone(QWidget* widget, const char* tone);

/// A label that never reads its text as markup.
QLabel* plainLabel(const QString& text = {}, const char* tone = "");

/// `font`, larger or smaller by a factor.
QFont scaledFont(QFont font, double factor, bool bold = false);

/// `name` within `width` pixels. It loses its middle, unless it would then read like one of
/// `others`: in that case it keeps the place where they differ.
QString elidedApart(const QString& name, const QStringList& others, const QFontMetrics& metrics,
                    int width);

/// One line of plain text that gives way to an ellipsis, and then shows all of it on hover.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* tone = "");

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace rafter
