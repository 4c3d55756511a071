#include "ui/window/AboutDialog.h"

#include "model/base/Version.h"
#include "ui/details/Page.h"
#include "ui/look/Labels.h"
#include "ui/look/Text.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFile>
#include <QGridLayout>
#include <QTabWidget>

namespace rafter {
namespace {

struct UsedLibrary {
    const char* name;
    const char* use;
    const char* licence;
};

constexpr std::array libraries{
    UsedLibrary{"Qt", "the window", "LGPL-3.0"},
    UsedLibrary{"Qt Charts", "bar charts", "GPL-3.0"},
    UsedLibrary{"QCustomPlot", "scatter plots", "GPL-3.0-or-later"},
    UsedLibrary{"protozero", "Nsight Compute reports", "BSD-2-Clause"},
    UsedLibrary{"JSON for Modern C++", "JSON", "MIT"},
    UsedLibrary{"ICU", "text encodings", "Unicode"},
    UsedLibrary{"utfcpp", "UTF-8", "BSL-1.0"},
    UsedLibrary{"SQLite", "Nsight Systems exports", "public domain"},
    UsedLibrary{"zlib", "gzip", "Zlib"},
    UsedLibrary{"Zstandard", "zstd", "BSD-3-Clause"},
    UsedLibrary{"RE2", "filters", "BSD-3-Clause"},
    UsedLibrary{"CLI11", "the command line", "BSD-3-Clause"},
    UsedLibrary{"{fmt}", "formatting", "MIT"},
    UsedLibrary{"tl::expected", "errors", "CC0-1.0"},
};

QString librariesText() {
    QString html = "<table cellspacing='0' cellpadding='2' width='100%'>";
    for (const auto& library : libraries) {
        html += QString("<tr><td>%1</td><td>%2</td><td>%3</td></tr>")
                    .arg(library.name, markup::muted(library.use), library.licence);
    }
    return html + "</table>";
}

QString licenceText() {
    QFile file(":/LICENSE");
    if (!file.open(QIODevice::ReadOnly)) {
        return {};
    }
    return "<pre>" + QString::fromUtf8(file.readAll()).toHtmlEscaped() + "</pre>";
}

} // namespace

void showAbout(QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("About Rafter");
    dialog->resize(640, 500);
    auto* icon = new QLabel;
    icon->setPixmap(QApplication::windowIcon().pixmap(64));
    auto* name = plainLabel("Rafter " + toQString(version()));
    name->setFont(scaledFont(dialog->font(), 1.6, true));
    auto* terms =
        plainLabel("Finds what to fix first in a GPU program. Free software under the GNU "
                   "General Public License, version 3, with no warranty.");
    terms->setWordWrap(true);
    auto* tabs = new QTabWidget;
    for (const auto& [title, write] :
         {std::pair("Libraries", &librariesText), {"Licence", &licenceText}}) {
        auto* page = new Page;
        page->setWriter(write);
        tabs->addTab(page, title);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);

    auto* layout = new QGridLayout(dialog);
    layout->setHorizontalSpacing(14);
    layout->addWidget(icon, 0, 0, 2, 1);
    layout->addWidget(name, 0, 1);
    layout->addWidget(terms, 1, 1);
    layout->addWidget(tabs, 2, 0, 1, 2);
    layout->addWidget(buttons, 3, 0, 1, 2);
    layout->setColumnStretch(1, 1);
    dialog->open();
}

} // namespace rafter
