#include "ui/details/source/SourceView.h"

#include "model/analysis/RunListing.h"
#include "ui/details/source/Disassembler.h"
#include "ui/details/source/SourcePane.h"
#include "ui/look/FileDialogs.h"
#include "ui/look/Layouts.h"
#include "ui/look/Text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSplitter>

namespace rafter {

SourceView::SourceView(QWidget* parent)
    : QWidget(parent), m_charging(new QComboBox),
      m_showsInstructions(new QCheckBox("&Instructions")) {
    setObjectName("source");
    m_charging->setObjectName("charging");
    m_charging->setAccessibleName("Where samples count");
    m_charging->addItem("Charge stalls to their cause", "cause");
    m_charging->addItem("Show samples where they fell", "sampled");
    m_showsInstructions->setChecked(true);
    auto* folder = new QPushButton("Source Folder…");
    folder->setObjectName("sourceFolder");
    folder->setToolTip("Where to look for source text that the profile lacks.");
    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(8, 4, 8, 0);
    controls->setSpacing(12);
    controls->addWidget(m_charging);
    controls->addWidget(m_showsInstructions);
    controls->addStretch();
    controls->addWidget(folder);
    auto* panes = new QSplitter;
    panes->setHandleWidth(1);
    panes->setChildrenCollapsible(false);
    for (auto*& pane : m_panes) {
        panes->addWidget(pane = new SourcePane);
        pane->hide();
    }
    panes->setSizes({5000, 5000});
    auto* layout = flushColumn(this);
    layout->addLayout(controls);
    layout->addWidget(panes, 1);

    connect(m_charging, &QComboBox::activated, this, &SourceView::showProfiles);
    connect(m_showsInstructions, &QCheckBox::clicked, this, &SourceView::showProfiles);
    connect(folder, &QPushButton::clicked, this, [this] {
        askForFiles(
            this,
            {.title = "Source Folder", .start = fromPath(m_folder), .mode = QFileDialog::Directory},
            [this](const QStringList& paths) { setSourceFolder(toPath(paths.front())); });
    });
}

void SourceView::setSubjects(std::vector<Subject> subjects) {
    if (!subjects.empty() && (subjects.size() > 1) != (m_subjects.size() > 1)) {
        m_showsInstructions->setChecked(subjects.size() == 1);
    }
    m_subjects = std::move(subjects);
    m_wantedLine.reset();
    load();
}

void SourceView::showLine(const Subject& subject, std::string fileName, std::uint32_t line) {
    const auto shown = std::ranges::find(m_subjects, subject.kernel.code,
                                         [](const Subject& other) { return other.kernel.code; });
    auto index = static_cast<std::size_t>(shown - m_subjects.begin());
    if (shown == m_subjects.end()) {
        setSubjects({subject});
        index = 0;
    }
    m_wantedLine = {index, std::move(fileName), line};
    showProfiles();
}

void SourceView::setSourceFolder(const std::filesystem::path& folder) {
    m_folder = folder;
    load();
}

void SourceView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (m_profiles.empty() && !isBusy()) {
        load();
    }
}

void SourceView::load() {
    m_profiles.clear();
    m_loading->cancel();
    if (!isVisible() || m_subjects.empty()) {
        for (auto* pane : m_panes) {
            pane->setFailure({}, {});
        }
        return;
    }
    m_loading->start(
        [subjects = m_subjects, folder = m_folder](const std::stop_token& /*stop*/) {
            std::vector<Result<SourceProfile>> profiles;
            profiles.reserve(subjects.size());
            for (const auto& subject : subjects) {
                profiles.push_back(SourceProfile::of(subject.kernel, folder));
            }
            return profiles;
        },
        [this](std::vector<Result<SourceProfile>> profiles) {
            m_profiles = std::move(profiles);
            showProfiles();
        });
}

void SourceView::showProfiles() {
    if (m_profiles.empty()) {
        return;
    }
    const bool showsInstructions = m_showsInstructions->isChecked();
    for (std::size_t index = 0; index < mostSubjects; ++index) {
        m_panes[index]->setVisible(index < m_profiles.size());
    }
    for (std::size_t index = 0; index < m_profiles.size(); ++index) {
        const auto& profile = m_profiles[index];
        if (!profile) {
            m_panes[index]->setFailure(m_subjects[index].title, errorText(profile.error()));
            continue;
        }
        const auto found = m_operands.find(profile->kernel().code);
        auto operands = found == m_operands.end() ? Operands() : found->second;
        m_panes[index]->showInstructions(showsInstructions, m_profiles.size() == 1);
        m_panes[index]->setListing(
            m_subjects[index].title,
            std::make_shared<const SourceListing>(
                SourceListing{.profile = *profile,
                              .charging = m_charging->currentIndex() == 0 ? Charging::ToCause
                                                                          : Charging::AsSampled,
                              .top = everyRow,
                              .disassemblies = std::move(operands.byBuild)}),
            showsInstructions ? operands.failure : "");
    }
    if (const auto wanted = std::exchange(m_wantedLine, std::nullopt)) {
        m_panes[wanted->subject]->showLine(wanted->fileName, wanted->line);
    }
    fetchOperands();
}

void SourceView::fetchOperands() {
    const auto lacking = std::ranges::find_if(m_profiles, [this](const auto& profile) {
        return profile && !m_operands.contains(profile->kernel().code);
    });
    if (lacking == m_profiles.end()) {
        return;
    }
    const auto code = (*lacking)->kernel().code;
    m_disassembling->start(
        [code](const std::stop_token& stop) {
            Operands operands;
            for (const auto& build : *code->profiles()) {
                auto texts = disassemble(build, stop);
                operands.failure = texts ? operands.failure : errorText(texts.error());
                operands.byBuild.push_back(std::move(texts).value_or(Disassembly()));
            }
            return operands;
        },
        [this, code](Operands operands) {
            constexpr std::size_t mostKept = 32;
            if (m_operands.size() >= mostKept) {
                m_operands.clear();
            }
            m_operands[code] = std::move(operands);
            showProfiles();
        });
}

} // namespace rafter
