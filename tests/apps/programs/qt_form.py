"""A form of Qt's own widgets. It journals the signals that apps listen for."""
from PySide6 import QtCore, QtGui, QtWidgets

from journal import POLL_MS, answer_syncs, journal, ready

app = QtWidgets.QApplication()
window = QtWidgets.QWidget(windowTitle="Qt form")
form = QtWidgets.QFormLayout(window)

name = QtWidgets.QLineEdit(textChanged=lambda text: journal(f"text Name={text}"))
form.addRow("Name", name)

city = QtWidgets.QLineEdit(textChanged=lambda text: journal(f"text City={text}"))
form.addRow("City", city)
QtGui.QShortcut("Ctrl+S", window, lambda: journal("shortcut Save"))

size = QtWidgets.QComboBox()
size.addItems([f"Size {number}" for number in range(1, 31)])
size.textActivated.connect(lambda text: journal(f"select Size={text}"))
form.addRow("Size", size)

form.addRow(QtWidgets.QCheckBox("Gift wrap", toggled=lambda on: journal(f"check Gift wrap={int(on)}")))

fruit = QtWidgets.QListWidget()
fruit.addItems([f"Fruit {number}" for number in range(1, 41)])
fruit.currentTextChanged.connect(lambda text: journal(f"select Fruit={text}"))
fruit.setContextMenuPolicy(QtCore.Qt.ActionsContextMenu)
fruit.addAction(QtGui.QAction("Peel", fruit, triggered=lambda: journal("menu Peel")))
form.addRow("Fruit", fruit)

folders = QtWidgets.QTreeWidget(headerHidden=True)
work = QtWidgets.QTreeWidgetItem(QtWidgets.QTreeWidgetItem(folders, ["Inbox"]), ["Work"])
work.setCheckState(0, QtCore.Qt.Unchecked)
folders.itemChanged.connect(lambda item: journal(f"check {item.text(0)}"))
folders.itemExpanded.connect(lambda item: journal(f"expand {item.text(0)}"))
folders.itemCollapsed.connect(lambda item: journal(f"collapse {item.text(0)}"))
form.addRow("Folders", folders)

prices = QtWidgets.QTableWidget(30, 2)
prices.setHorizontalHeaderLabels(["Part", "Price"])
for row in range(30):
    prices.setItem(row, 0, QtWidgets.QTableWidgetItem(f"Part {row + 1}"))
    prices.setItem(row, 1, QtWidgets.QTableWidgetItem("1.00"))
prices.itemChanged.connect(lambda item: journal(f"cell Part {item.row() + 1} Price={item.text()}"))
prices.cellDoubleClicked.connect(lambda row, _: journal(f"open Part {row + 1}"))
form.addRow("Prices", prices)

form.addRow(QtWidgets.QPushButton("Save", clicked=lambda: journal("click Save")))

window.setGeometry(100, 60, 420, 600)
window.setAttribute(QtCore.Qt.WA_ShowWithoutActivating)
window.show()
timer = QtCore.QTimer(timeout=answer_syncs)
timer.start(POLL_MS)
ready(window.winId())
app.exec()
