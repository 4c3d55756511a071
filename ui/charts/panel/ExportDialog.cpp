#include "ui/charts/panel/ExportDialog.h"

#include "ui/charts/kinds/Charts.h"
#include "ui/charts/panel/FigureEditor.h"
#include "ui/look/Labels.h"
#include "ui/look/PathField.h"
#include "ui/look/Text.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

#include <algorithm>

namespace rafter {

namespace {

/// Any thread may call it.
std::vector<ChartData> chartsOf(const PlotRequest& request) {
    const auto* chart = findChart(request.chart);
    return chart != nullptr ? std::vector{chart->build(request.input)}
                            : buildAllCharts(request.input).charts;
}

/// The one that stands for them all in the preview.
ChartData firstChartOf(const PlotRequest& request) {
    const auto* chart = findChart(request.chart);
    return (chart != nullptr ? chart : chartToOpenWith(allCharts().front(), request.input))
        ->build(request.input);
}

std::filesystem::path fileOf(const PlotRequest& request, const ChartData& chart) {
    return request.chart == "all" ? chartFileIn(request.output, chart.id, request.format)
                                  : request.output;
}

QSpinBox* numberField(const char* name, const QString& title, int least, int most) {
    auto* field = new QSpinBox;
    field->setObjectName(name);
    field->setAccessibleName(title);
    field->setRange(least, most);
    return field;
}

QLayout* rowOf(QWidget* first, const QString& between, QWidget* second) {
    auto* row = new QHBoxLayout;
    row->addWidget(first, 1);
    row->addWidget(new QLabel(between));
    row->addWidget(second, 1);
    return row;
}

} // namespace

ExportDialog::ExportDialog(PlotRequest start, OutputGuard guard, QWidget* parent)
    : QDialog(parent), m_start(std::move(start)), m_guard(std::move(guard)),
      m_path(new QLineEdit(fromPath(m_start.output))), m_format(new QComboBox),
      m_preset(new QComboBox),
      m_width(numberField("width", tr("Width"), smallestImage.width(), longestImageSide)),
      m_height(numberField("height", tr("Height"), smallestImage.height(), longestImageSide)),
      m_dpi(numberField("dpi", tr("Dots per inch"), lowestDpi - 1, highestDpi)),
      m_fontPoints(new QDoubleSpinBox), m_theme(new QComboBox),
      m_top(numberField("top", tr("How many of the longest"), 0, 5000)),
      m_editor(new FigureEditor(m_start.input, !isOfAll(), this)), m_preview(plainLabel()),
      m_notice(plainLabel()) {
    setObjectName("chartExportDialog");
    setWindowTitle(isOfAll() ? tr("Export All Charts") : tr("Export Chart"));
    m_path->setObjectName("path");
    m_format->setObjectName("format");
    m_format->addItems(
        {tr("PNG image"), tr("SVG drawing"), tr("PDF page"), tr("CSV of the numbers")});
    m_format->setCurrentIndex(static_cast<int>(m_start.format));
    m_notice->setObjectName("notice");
    m_notice->setWordWrap(true);
    m_preview->setObjectName("preview");
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setWordWrap(true);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_preview->setMinimumSize(320, 240);

    auto* form = new QFormLayout;
    const auto question = isOfAll()
                              ? FileQuestion{.title = windowTitle(), .mode = QFileDialog::Directory}
                              : FileQuestion{.title = windowTitle(),
                                             .mode = QFileDialog::AnyFile,
                                             .nameFilters = tr("Charts (*.png *.svg *.pdf *.csv)")};
    form->addRow(isOfAll() ? tr("Folder") : tr("File"), withBrowseButton(m_path, question));
    addImageFields(*form);
    // A hundred runs have a label each.
    auto* words = new QScrollArea;
    words->setFrameShape(QFrame::NoFrame);
    words->setWidgetResizable(true);
    words->setWidget(m_editor);
    auto* grid = new QGridLayout(this);
    grid->addLayout(form, 0, 0);
    grid->addWidget(words, 1, 0);
    grid->addWidget(m_preview, 0, 1, 2, 1);
    grid->addLayout(makeButtons(), 2, 0, 1, 2);
    grid->setColumnMinimumWidth(0, 420);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(1, 1);
    resize(1100, 640);

    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::followFormat);
    connect(m_path, &QLineEdit::textChanged, this, &ExportDialog::followPath);
    connect(m_editor, &FigureEditor::changed, this, &ExportDialog::preview);
    followFormat();
    listItems();
}

void ExportDialog::addImageFields(QFormLayout& form) {
    m_preset->setObjectName("preset");
    m_preset->addItem(tr("Screen"));
    for (const auto& preset : figurePresets) {
        m_preset->addItem(toQString(preset.title));
    }
    m_preset->setCurrentIndex(m_start.preset != nullptr
                                  ? 1 + static_cast<int>(m_start.preset - figurePresets.data())
                                  : 0);
    m_dpi->setSpecialValueText(tr("To suit the size"));
    m_fontPoints->setAccessibleName(tr("Font size"));
    m_fontPoints->setRange(smallestFontPoints, largestFontPoints);
    m_fontPoints->setSuffix(tr(" pt"));
    m_theme->setAccessibleName(tr("Theme"));
    m_theme->addItems({tr("Light"), tr("Dark")});
    m_theme->setCurrentIndex(static_cast<int>(m_start.image.theme));
    m_top->setSpecialValueText(tr("As many as suit it"));
    m_format->setAccessibleName(tr("Format"));
    showImageOptions(m_start.image);

    form.addRow(tr("Format"), rowOf(m_format, tr("Theme"), m_theme));
    form.addRow(tr("&Preset"), m_preset);
    form.addRow(tr("Pixels"), rowOf(m_width, "×", m_height));
    form.addRow(tr("Dots per inch"), rowOf(m_dpi, tr("Font"), m_fontPoints));
    form.addRow(tr("&Longest kernels"), m_top);

    connect(m_preset, &QComboBox::currentIndexChanged, this, [this](int index) {
        showImageOptions(index > 0 ? figurePresets.at(index - 1).image() : ImageOptions());
        listItems();
    });
    for (auto* field : {m_width, m_height, m_dpi}) {
        connect(field, &QSpinBox::valueChanged, this, &ExportDialog::preview);
    }
    connect(m_fontPoints, &QDoubleSpinBox::valueChanged, this, &ExportDialog::preview);
    connect(m_theme, &QComboBox::currentIndexChanged, this, &ExportDialog::preview);
    connect(m_top, &QSpinBox::valueChanged, this, &ExportDialog::listItems);
}

void ExportDialog::showImageOptions(const ImageOptions& image) {
    m_width->setValue(image.size.width());
    m_height->setValue(image.size.height());
    m_dpi->setValue(image.dpi.value_or(m_dpi->minimum()));
    m_fontPoints->setValue(image.fontPoints);
}

QLayout* ExportDialog::makeButtons() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_write = buttons->button(QDialogButtonBox::Ok);
    m_write->setText(tr("Export"));
    auto* copy = buttons->addButton(tr("Copy Co&mmand"), QDialogButtonBox::ActionRole);
    copy->setObjectName("copyCommand");
    copy->setToolTip(tr("The rafter plot command that makes this picture"));
    connect(copy, &QPushButton::clicked, this, &ExportDialog::copyCommand);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    auto* row = new QHBoxLayout;
    row->addWidget(m_notice, 1);
    row->addWidget(buttons);
    return row;
}

PlotRequest ExportDialog::request() const {
    auto request = m_start;
    request.output = toPath(typedPath(m_path->text()));
    request.format = static_cast<ChartFormat>(m_format->currentIndex());
    request.preset =
        m_preset->currentIndex() > 0 ? &figurePresets.at(m_preset->currentIndex() - 1) : nullptr;
    request.image.size = {m_width->value(), m_height->value()};
    request.image.dpi = m_dpi->value() >= lowestDpi ? m_dpi->value()
                        : request.preset != nullptr ? std::optional(request.preset->dpi)
                                                    : std::nullopt;
    request.image.fontPoints = m_fontPoints->value();
    request.image.theme = static_cast<ChartTheme>(m_theme->currentIndex());
    request.input.top =
        m_top->value() > 0 ? std::optional<std::size_t>(m_top->value()) : std::nullopt;
    request.input.edits = m_editor->edits();
    if (request.preset != nullptr) {
        request.input.edits.barLines = request.preset->barLines;
    }
    return request;
}

void ExportDialog::followFormat() {
    const auto format = static_cast<ChartFormat>(m_format->currentIndex());
    for (QWidget* field :
         std::array<QWidget*, 6>{m_preset, m_width, m_height, m_dpi, m_fontPoints, m_theme}) {
        field->setEnabled(format != ChartFormat::Csv);
    }
    const auto path = m_path->text();
    if (const auto typed = chartFormatOfFile(toPath(path)); !isOfAll() && typed != format) {
        m_path->setText((typed ? path.left(path.lastIndexOf('.')) : path) + '.' +
                        toQString(chartFormatId(format)));
    }
    say({});
}

void ExportDialog::followPath() {
    if (const auto typed = chartFormatOfFile(toPath(m_path->text())); typed && !isOfAll()) {
        m_format->setCurrentIndex(static_cast<int>(*typed));
    }
    m_write->setEnabled(!m_path->text().isEmpty());
    say({});
}

void ExportDialog::listItems() {
    auto unedited = request();
    unedited.input.edits = {.barLines = unedited.input.edits.barLines};
    m_listing.start([unedited](const std::stop_token&) { return firstChartOf(unedited); },
                    [this](const ChartData& chart) {
                        m_editor->setUnedited(chart);
                        preview();
                    });
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/) {
    preview();
}

void ExportDialog::preview() {
    const auto show = [this](const Result<QImage>& image) {
        if (!image) {
            m_preview->setText(errorText(image.error()));
            return;
        }
        auto pixmap = QPixmap::fromImage(*image);
        pixmap.setDevicePixelRatio(devicePixelRatio());
        m_preview->setPixmap(pixmap);
    };
    m_previewing.start(
        [wanted = request()](const std::stop_token&) { return firstChartOf(wanted); },
        [this, show](const ChartData& chart) {
            auto recorded = recordChart(chart, request().image);
            if (recorded) {
                auto& size = recorded->options.size;
                const auto shrunk =
                    size.scaled(m_preview->size() * devicePixelRatio(), Qt::KeepAspectRatio)
                        .expandedTo({1, 1});
                recorded->scale *= static_cast<double>(shrunk.width()) / size.width();
                size = shrunk;
            }
            m_previewing.start(
                [recorded](const std::stop_token&) { return recorded.and_then(chartImage); }, show);
        });
}

void ExportDialog::copyCommand() {
    followFormat();
    const auto line = plotCommandLine(request());
    if (line) {
        QApplication::clipboard()->setText(toQString(*line));
    }
    say(line ? tr("Copied the command.") : errorText(line.error()));
}

void ExportDialog::say(const QString& text) {
    m_notice->setText(text);
}

void ExportDialog::accept() {
    followFormat();
    m_writing.start([wanted = request()](const std::stop_token&) { return chartsOf(wanted); },
                    [this, wanted = request()](const std::vector<ChartData>& charts) {
                        if (charts.empty() || charts.front().empty()) {
                            say(charts.empty() ? tr("The data allows no chart.")
                                               : captionOf(charts.front()));
                            return;
                        }
                        const bool taken = std::ranges::any_of(charts, [&](const ChartData& chart) {
                            return QFileInfo::exists(fromPath(fileOf(wanted, chart)));
                        });
                        confirmReplacing(this, fromPath(wanted.output), taken,
                                         [this, charts] { write(charts, 0); });
                    });
}

void ExportDialog::write(std::vector<ChartData> charts, std::size_t index) {
    const auto wanted = request();
    const ChartFileOptions options{wanted.format, wanted.image, m_guard};
    if (const auto ready = isOfAll() && index == 0 ? prepareFolder(charts, wanted.output, options)
                                                   : Result<void>();
        !ready) {
        say(errorText(ready.error()));
        return;
    }
    say(tr("Writing…"));
    setEnabled(false);
    const auto save = drawForSaving(charts[index], fileOf(wanted, charts[index]), options);
    m_writing.start([save](const std::stop_token&) { return save(); },
                    [this, charts = std::move(charts), index](const Result<void>& saved) {
                        setEnabled(true);
                        if (!saved) {
                            say(errorText(saved.error()));
                        } else if (index + 1 < charts.size()) {
                            write(charts, index + 1);
                        } else {
                            QDialog::accept();
                        }
                    });
}

} // namespace rafter
