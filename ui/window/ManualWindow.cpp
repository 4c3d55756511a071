#include "ui/window/ManualWindow.h"

#include "ui/look/Theme.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QDesktopServices>
#include <QHBoxLayout>
#include <QImageReader>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace rafter {
namespace {

constexpr int pageMargin = 20;

/// The anchor that GitHub gives a heading.
QString anchorOf(const QString& heading) {
    return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

/// Qt sets Markdown with no space around headings, and with heavy lines in tables.
void loosen(QTextDocument& document) {
    for (auto block = document.begin(); block.isValid(); block = block.next()) {
        if (auto format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(18);
            format.setBottomMargin(8);
            QTextCursor(block).setBlockFormat(format);
        }
    }
    for (auto* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            auto format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(colours().border);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setCellSpacing(0);
            format.setCellPadding(5);
            format.setTopMargin(8);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
}

/// In the order in which to read them. The reference pages follow, by name.
QStringList pagesIn(const QDir& folder) {
    const QStringList guides{
        "walk-through.md", "getting-a-profile.md", "window.md",      "charts.md",    "findings.md",
        "source.md",       "timeline.md",          "ranks.md",       "comparing.md", "exports.md",
        "recording.md",    "workloads.md",         "command-line.md"};
    auto pages = folder.entryList({"*.md"});
    std::ranges::stable_sort(pages, {}, [&guides](const QString& page) {
        return guides.contains(page) ? guides.indexOf(page) : guides.size();
    });
    return pages;
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent, const QString& folder)
    : QDialog(parent), m_folder(folder), m_pages(pagesIn(m_folder)), m_contents(new QListWidget),
      m_text(new QTextBrowser) {
    setWindowTitle("Manual");
    resize(1080, 700);
    for (const auto& page : m_pages) {
        m_contents->addItem(markdownOf(page).section('\n', 0, 0).remove("# ").remove('`'));
    }
    m_contents->setAccessibleName("Pages");
    m_contents->setFixedWidth(220);
    m_contents->setWordWrap(true);
    m_contents->setSpacing(3);
    m_text->setObjectName("manual");
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(pageMargin);
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(m_contents);
    layout->addWidget(m_text, 1);
    connect(m_contents, &QListWidget::currentRowChanged, this,
            [this](int row) { showPage(m_pages.value(row)); });
    connect(m_text, &QTextBrowser::anchorClicked, this, &ManualWindow::followLink);
}

void ManualWindow::showPlace(const QString& place) {
    const auto page = place.section('#', 0, 0);
    showPage(page.isEmpty() ? m_page : page);
    for (auto block = m_text->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            anchorOf(block.text()) == place.section('#', 1)) {
            scrollTo(block.position());
            return;
        }
    }
}

void ManualWindow::showFinding(const QString& id) {
    // An id is explained where it heads a section, a row of a table or an item of a list.
    const QRegularExpression explained("^(#.*|[|-] *)`" + QRegularExpression::escape(id) + '`',
                                       QRegularExpression::MultilineOption);
    const auto pages = QStringList{"findings.md"} + m_pages;
    const auto page = std::ranges::find_if(
        pages, [&](const QString& name) { return markdownOf(name).contains(explained); });
    showPage(page == pages.end() ? pages.front() : *page);
    for (auto block = m_text->document()->begin(); block.isValid(); block = block.next()) {
        const bool isHeading = block.blockFormat().headingLevel() > 0;
        if (isHeading ? block.text().contains(id)
                      : block.text().startsWith(id + ':') || block.text() == id) {
            QTextCursor marked(block);
            marked.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            m_text->setTextCursor(marked);
            scrollTo(block.position());
            return;
        }
    }
}

void ManualWindow::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    fitPictures();
}

QString ManualWindow::installedFolder() {
    return QDir::cleanPath(QApplication::applicationDirPath() + "/../share/doc/rafter/docs");
}

QString ManualWindow::markdownOf(const QString& page) const {
    QFile file(m_folder.filePath(page));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

void ManualWindow::followLink(const QUrl& url) {
    if (url.scheme() == "https") {
        QDesktopServices::openUrl(url);
    } else if (url.path().isEmpty() || m_pages.contains(url.path())) {
        showPlace(url.toString());
    }
}

void ManualWindow::showPage(const QString& page) {
    show();
    raise();
    m_page = page;
    const QSignalBlocker quiet(m_contents);
    m_contents->setCurrentRow(static_cast<int>(m_pages.indexOf(page)));
    if (!m_pages.contains(page)) {
        m_text->setPlainText(m_folder.filePath(page) + " is not installed.");
        return;
    }
    m_text->setMarkdown(markdownOf(page));
    loosen(*m_text->document());
    fitPictures();
}

/// Qt shows a picture at its own size, and would shrink it without smoothing.
void ManualWindow::fitPictures() {
    auto* document = m_text->document();
    const int room = m_text->width() - 3 * pageMargin;
    for (auto block = document->begin(); block.isValid(); block = block.next()) {
        for (const auto& range : block.textFormats()) {
            const auto name = range.format.toImageFormat().name();
            QImageReader reader(m_folder.filePath(name));
            if (!name.isEmpty() && reader.canRead()) {
                const auto width = std::min(reader.size().width(), room) * devicePixelRatioF();
                auto picture = reader.read().scaledToWidth(qRound(width), Qt::SmoothTransformation);
                picture.setDevicePixelRatio(devicePixelRatioF());
                document->addResource(QTextDocument::ImageResource, name, picture);
            }
        }
    }
    document->markContentsDirty(0, document->characterCount());
}

void ManualWindow::scrollTo(int position) {
    auto* document = m_text->document();
    const auto top =
        document->documentLayout()->blockBoundingRect(document->findBlock(position)).top();
    m_text->verticalScrollBar()->setMaximum(
        std::max(m_text->verticalScrollBar()->maximum(), qRound(top)));
    m_text->verticalScrollBar()->setValue(qRound(top) - pageMargin);
}

} // namespace rafter
