// The JDK's headers give each export of the Java Access Bridge only as a type of function pointer. This gives it its name.
#include "abi_prelude.h"

#include <jni.h>

#include <AccessBridgeCalls.h>

#define EXPORT(name, Type) extern __typeof__(*(Type)0) name;
#define SAME(name) EXPORT(name, name##FP)

SAME(Windows_run)
EXPORT(releaseJavaObject, ReleaseJavaObjectFP)
EXPORT(getAccessibleContextFromHWND, GetAccessibleContextFromHWNDFP)
EXPORT(getAccessibleContextInfo, GetAccessibleContextInfoFP)
EXPORT(getAccessibleChildFromContext, GetAccessibleChildFromContextFP)
SAME(requestFocus)
SAME(getAccessibleActions)
SAME(doAccessibleActions)
EXPORT(getAccessibleTextInfo, GetAccessibleTextInfoFP)
EXPORT(getAccessibleTextRange, GetAccessibleTextRangeFP)
EXPORT(getAccessibleTextSelectionInfo, GetAccessibleTextSelectionInfoFP)
SAME(setTextContents)
SAME(selectTextRange)
EXPORT(getCurrentAccessibleValueFromContext, GetCurrentAccessibleValueFromContextFP)
EXPORT(getMinimumAccessibleValueFromContext, GetMinimumAccessibleValueFromContextFP)
EXPORT(getMaximumAccessibleValueFromContext, GetMaximumAccessibleValueFromContextFP)
EXPORT(addAccessibleSelectionFromContext, AddAccessibleSelectionFromContextFP)
EXPORT(removeAccessibleSelectionFromContext, RemoveAccessibleSelectionFromContextFP)
EXPORT(clearAccessibleSelectionFromContext, ClearAccessibleSelectionFromContextFP)
EXPORT(getAccessibleSelectionFromContext, GetAccessibleSelectionFromContextFP)
SAME(getAccessibleTableInfo)
SAME(getAccessibleTableColumnHeader)
SAME(getAccessibleTableCellInfo)
