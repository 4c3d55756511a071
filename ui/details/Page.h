#pragma once

#include <QColor>
#include <QString>
#include <QTextBrowser>

#include <functional>

namespace rafter {

/// Pieces of rich text. Those that take a string_view escape it.
namespace markup {

QString plain(std::string_view text);
QString coloured(const QString& html, const QColor& colour);
QString muted(const QString& html);
QString paragraph(const QString& html);
QString heading(const QString& html, const QString& aside = {});
QString link(const QString& target, const QString& html);

/// A shell command after a line that introduces it, with a link that copies it.
QString command(const QString& introduction, std::string_view text);
/// Says that the profile lacks counters of this kind, and gives the command for them, if any.
QString noCounters(const QString& kind, std::string_view collecting);

} // namespace markup

/// Rich text that can be selected, and is written anew when the theme changes.
class Page : public QTextBrowser {
    Q_OBJECT

public:
    explicit Page(QWidget* parent = nullptr);

    /// `write` must own all that it reads. It is not called while the page is hidden.
    void setWriter(std::function<QString()> write);

signals:
    /// A link other than a command's was clicked.
    void linkFollowed(const QString& target);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void rewrite();

    std::function<QString()> m_write;
    bool m_stale = false;
};

} // namespace rafter
