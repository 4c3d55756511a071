#pragma once

#include "ui/details/source/InstructionView.h"
#include "ui/work/LatestJob.h"

class QCheckBox;
class QComboBox;

namespace rafter {

class SourcePane;

/// The Source tab: one kernel, or two next to each other. Code is decoded only once the tab is in
/// sight, on a worker.
class SourceView : public QWidget {
    Q_OBJECT

public:
    struct Subject {
        QString title;
        Kernel kernel;
    };

    static constexpr std::size_t mostSubjects = 2;

    explicit SourceView(QWidget* parent = nullptr);

    /// At most `mostSubjects`.
    void setSubjects(std::vector<Subject> subjects);

    /// Goes to a line of a kernel, which takes the subjects' place unless it is one of them.
    void showLine(const Subject& subject, std::string fileName, std::uint32_t line);

    void setSourceFolder(const std::filesystem::path& folder);
    bool isBusy() const { return m_loading->isBusy(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Operands {
        std::vector<Disassembly> byBuild;
        QString failure;
    };
    struct WantedLine {
        std::size_t subject = 0;
        std::string fileName;
        std::uint32_t line = 0;
    };

    void load();
    void showProfiles();
    void fetchOperands();

    LatestJob* m_loading = new LatestJob(this);
    LatestJob* m_disassembling = new LatestJob(this);
    QComboBox* m_charging;
    QCheckBox* m_showsInstructions;
    std::array<SourcePane*, mostSubjects> m_panes{};
    std::vector<Subject> m_subjects;
    /// Empty until those of `m_subjects` are loaded.
    std::vector<Result<SourceProfile>> m_profiles;
    std::map<std::shared_ptr<const KernelCode>, Operands> m_operands;
    std::optional<WantedLine> m_wantedLine;
    std::filesystem::path m_folder;
};

} // namespace rafter
