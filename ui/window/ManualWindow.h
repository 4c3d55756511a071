#pragma once

#include <QDialog>
#include <QDir>

class QListWidget;
class QTextBrowser;

namespace rafter {

/// Shows the Markdown pages that are installed with the program.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent, const QString& folder = installedFolder());

    /// `place` is a link as the pages write them: "window.md#the-timeline".
    void showPlace(const QString& place);
    /// Shows where the manual explains the finding with this id.
    void showFinding(const QString& id);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    static QString installedFolder();
    QString markdownOf(const QString& page) const;
    void followLink(const QUrl& url);
    void showPage(const QString& page);
    void fitPictures();
    void scrollTo(int position);

    QDir m_folder;
    QStringList m_pages;
    QString m_page;
    QListWidget* m_contents;
    QTextBrowser* m_text;
};

} // namespace rafter
