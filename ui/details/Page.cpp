#include "ui/details/Page.h"

#include "ui/look/Text.h"
#include "ui/look/Theme.h"

#include <QApplication>
#include <QClipboard>
#include <QToolTip>

namespace rafter {
namespace {

const QString copyPrefix = "copy:";

} // namespace

namespace markup {

QString plain(std::string_view text) {
    constexpr std::size_t longest = 4000;
    return toQString(text.substr(0, longest)).toHtmlEscaped() + (text.size() > longest ? "…" : "");
}

QString coloured(const QString& html, const QColor& colour) {
    return "<span style='color:" + colour.name() + "'>" + html + "</span>";
}

QString muted(const QString& html) {
    return coloured(html, colours().muted);
}

QString paragraph(const QString& html) {
    return "<p style='margin-top:0; margin-bottom:8px; line-height:115%'>" + html + "</p>";
}

QString heading(const QString& html, const QString& aside) {
    return "<p style='margin-top:10px; margin-bottom:5px'><b>" + html + "</b> &nbsp;" +
           muted(aside) + "</p>";
}

QString link(const QString& target, const QString& html) {
    return "<a style='text-decoration:none' href='" + target + "'>" +
           coloured(html, colours().accent) + "</a>";
}

QString command(const QString& introduction, std::string_view text) {
    const auto target = copyPrefix + QByteArray::fromStdString(std::string(text)).toHex();
    return paragraph(muted(introduction) + " &nbsp;" + link(target, "Copy") +
                     "<br><span style='font-family:monospace; background-color:" +
                     colours().window.name() + "'>" + plain(text) + "</span>");
}

QString noCounters(const QString& kind, std::string_view collecting) {
    const QString lack = "The profile has no " + kind + " counters for this.";
    return collecting.empty() ? paragraph(muted(lack))
                              : command(lack + " This collects them:", collecting);
}

} // namespace markup

Page::Page(QWidget* parent) : QTextBrowser(parent) {
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setTextInteractionFlags(Qt::TextBrowserInteraction);
    document()->setDocumentMargin(10);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
        const auto target = url.toString();
        if (target.startsWith(copyPrefix)) {
            const auto text = QByteArray::fromHex(target.mid(copyPrefix.size()).toLatin1());
            QApplication::clipboard()->setText(QString::fromUtf8(text));
            QToolTip::showText(QCursor::pos(), "Copied", this);
        } else {
            emit linkFollowed(target);
        }
    });
}

void Page::setWriter(std::function<QString()> write) {
    m_write = std::move(write);
    rewrite();
}

void Page::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        rewrite();
    }
}

void Page::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    if (m_stale) {
        rewrite();
    }
}

void Page::rewrite() {
    m_stale = !isVisible();
    if (!m_stale) {
        setHtml(m_write ? m_write() : QString());
    }
}

} // namespace rafter
