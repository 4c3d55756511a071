#pragma once

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace rafter {

struct ExportChoice {
    QString path; ///< A folder for a report; otherwise a file whose suffix gives the format.
    bool onlyFiltered = false;
    bool anonymize = false;
    QString metadataFile;
    QString licenceFile;
    bool withSource = false;
};

/// Asks where to write a report or the profile's data, and what to leave out.
class RunExportDialog : public QDialog {
    Q_OBJECT

public:
    enum class Kind { Report, Data };

    /// `stem` is the path to propose, without a suffix.
    RunExportDialog(Kind kind, const QString& stem, bool filtered, QWidget* parent);

    /// Asks first if something would be replaced.
    void accept() override;

signals:
    void chosen(const rafter::ExportChoice& choice);

private:
    QLineEdit* addPathRow(const QString& label, const QString& placeholder, bool isOutput);
    QString outputPath() const;
    void followFormat();

    Kind m_kind;
    QFormLayout* m_form;
    QComboBox* m_format = nullptr;
    QLabel* m_about;
    QLineEdit* m_path = nullptr;
    QLineEdit* m_metadata = nullptr;
    QLineEdit* m_licence = nullptr;
    QCheckBox* m_onlyFiltered;
    QCheckBox* m_anonymize;
    QCheckBox* m_withSource;
};

} // namespace rafter
